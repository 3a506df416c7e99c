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

interface PostOptions {
  destination: Destination & { pull: { url: string } };
  body: string;
  /** Reads the pull request again and gives the comment's URL if it is up. Throws to stop. */
  lookAgain(): Promise<string | null>;
  settleMs: readonly number[];
}

/** Posts a comment without ever repeating one that arrived. Throws only if nothing was written. */
export async function postOnce(github: GitHub, options: PostOptions): Promise<Posting> {
  let doubt: string | undefined;
  try {
    for (const pause of options.settleMs) {
      const sent = await send(github, options);
      if ('url' in sent) return verified(sent, options.destination.pull.url);
      doubt = sent.doubt ?? doubt;
      await sleep(pause);
      const url = await options.lookAgain();
      if (url) return { state: 'posted', url, id: null };
    }
  } catch (error) {
    if (doubt === undefined) throw error;
    doubt = `${doubt} Then: ${messageOf(error)}`;
  }
  if (doubt !== undefined) {
    return { state: 'unknown', url: null, problem: `The comment may or may not be up. ${doubt}` };
  }
  throw new GitHubError('rate-limited', "GitHub's rate limit refused the comment each time.", {
    hint: 'Run the command again later.',
  });
}

/**
 * The comment, or else why nobody can tell whether it arrived. After a rate limit there is no doubt,
 * but the head may have moved during the wait, so the caller looks again all the same.
 */
async function send(
  github: GitHub,
  { destination, body }: PostOptions,
): Promise<Posted | { doubt: string | null }> {
  try {
    const posted = await postComment(github, destination, body);
    return posted ?? { doubt: 'GitHub did not say where it went.' };
  } catch (error) {
    const isRefusal =
      error instanceof GitHubError && error.code !== 'unavailable' && error.status !== 408;
    if (!isRefusal) return { doubt: messageOf(error) };
    if (error.code === 'held-back') return { doubt: null };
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
