import type { GitHub } from '../github/client.js';
import { GitHubError, isFault } from '../github/github-error.js';

// Each of these has been retried already. This many in a row mean that GitHub is down.
const OUTAGE_FAILURES = 4;

export interface WorkList<Item> {
  items: readonly Item[];
  concurrency: number;
  work(item: Item): Promise<void>;
  /** GitHub failed one item. The others go on. */
  failed(item: Item, error: GitHubError): Promise<void> | void;
}

/**
 * Works through items until they are done, or until going on is pointless: then it closes `github`
 * and resolves to the reason. An error that is not GitHub's, such as a full disk, is thrown.
 */
export async function workThrough<Item>(
  github: GitHub,
  list: WorkList<Item>,
): Promise<GitHubError | undefined> {
  const items = list.items.values();
  let stop: { reason: unknown } | undefined;
  let failuresInARow = 0;

  async function attempt(item: Item): Promise<void> {
    try {
      await list.work(item);
      failuresInARow = 0;
    } catch (error) {
      if (
        !(error instanceof GitHubError) ||
        isFault(error, 'bad-token', 'no-token', 'rate-limited')
      )
        throw error;
      await list.failed(item, error);
      if (isFault(error, 'unavailable', 'too-heavy') && ++failuresInARow >= OUTAGE_FAILURES)
        throw error;
    }
  }

  async function worker(): Promise<void> {
    try {
      for (const item of items) if (!stop) await attempt(item);
    } catch (reason) {
      stop ??= { reason };
      github.close();
    }
  }

  await Promise.all(Array.from({ length: list.concurrency }, worker));
  if (!stop) return undefined;
  if (stop.reason instanceof GitHubError) return stop.reason;
  throw stop.reason;
}
