import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHub } from '../github/client.js';
import { GitHubError } from '../github/github-error.js';
import { type Destination, type Posted, postComment } from '../github/live/writes.js';
import { messageOf } from '../util/errors.js';

/** After each doubtful attempt, so that a write still under way can land before we look for it. */
export const SETTLE_MS = [1000, 2000, 4000];

export type Posting =
  /** `id` is null if the comment was only found afterwards, and so may be another run's. */
  | { state: 'posted'; url: string; id: number | null }
  | { state: 'unknown'; url: string | null; problem: string };

interface Attempt {
  destination: Destination & { pull: { url: string } };
  body: string;
  /** Reads the pull request again and gives the comment's URL if it is up. Throws to stop. */
  lookAgain(): Promise<string | null>;
  settleMs: readonly number[];
}

/** Posts a comment without ever repeating one that arrived. Throws only if nothing was written. */
export async function postOnce(github: GitHub, attempt: Attempt): Promise<Posting> {
  let doubt: string | undefined;
  try {
    for (const pause of attempt.settleMs) {
      const sent = await send(github, attempt);
      if (typeof sent !== 'string') return verified(sent, attempt.destination.pull.url);
      doubt = sent;
      await sleep(pause);
      const url = await attempt.lookAgain();
      if (url) return { state: 'posted', url, id: null };
    }
  } catch (error) {
    if (doubt === undefined) throw error;
    doubt = `${doubt} Then: ${messageOf(error)}`;
  }
  return { state: 'unknown', url: null, problem: `The comment may or may not be up. ${doubt}` };
}

/** The comment, or else why nobody can tell whether it arrived. */
async function send(github: GitHub, { destination, body }: Attempt): Promise<Posted | string> {
  try {
    return (await postComment(github, destination, body)) ?? 'GitHub did not say where it went.';
  } catch (error) {
    const isRefusal =
      error instanceof GitHubError && error.code !== 'unavailable' && error.status !== 408;
    if (!isRefusal) return messageOf(error);
    throw new GitHubError(error.code, `The comment was refused. ${error.message}`, {
      hint: error.hint ?? 'See that the token may write here and the conversation is not locked.',
    });
  }
}

function verified({ id, url }: Posted, pullUrl: string): Posting {
  const page = (address: string): string =>
    address
      .toLowerCase()
      .replace(/#.*/s, '')
      .replace(/\/issues\/(\d+)$/, '/pull/$1');
  if (page(url) === page(pullUrl)) return { state: 'posted', url, id };
  return { state: 'unknown', url, problem: `GitHub put the comment at ${url}, not on ${pullUrl}.` };
}
