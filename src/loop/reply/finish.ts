import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHub } from '../../github/client.js';
import { isFault } from '../../github/github-error.js';
import type { LiveThread } from '../../github/live/live-pull.js';
import { resolveThread } from '../../github/live/writes.js';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { isPersons } from '../discussion.js';
import type { LiveItem } from '../feedback/items.js';
import type { ItemSnapshot } from './pick.js';
import { refuseMovedHead, refusePendingReview } from './refusals.js';

const RESOLVE_TRIES = 3;

/** Throws if what we answered is no longer all that there is to answer. */
export function refuseChanged(before: ItemSnapshot, now: ItemSnapshot): void {
  refuseMovedHead(now.pull, before.pull.head_sha);
  if (peoplesWords(now.item) !== peoplesWords(before.item)) {
    throw new ReviewgapError(`A person has written in ${now.item.id} meanwhile.`, {
      hint: 'Read it with `reviewgap feedback`, and answer again.',
      code: 'follow-up',
    });
  }
  refusePendingReview(now.pull);
}

/**
 * Resolving twice does no harm, so unlike a post it is simply tried again. A rate limit can last an
 * hour, so after one `recheck` is called first, and may throw to stop.
 */
export async function resolveWithRetries(
  github: GitHub,
  thread: LiveThread,
  { settleMs, recheck }: { settleMs: readonly number[]; recheck(): Promise<void> },
): Promise<void> {
  let problem = '';
  for (let tries = 0; tries < RESOLVE_TRIES; tries++) {
    if (tries > 0) await sleep(settleMs[tries - 1]);
    try {
      if (await resolveThread(github, thread)) return;
      problem = 'GitHub says that it is still open.';
    } catch (error) {
      problem = messageOf(error);
      if (isFault(error, 'held-back')) await recheck();
    }
  }
  throw new ReviewgapError(`The thread could not be resolved. ${problem}`, {
    code: 'resolve-failed',
  });
}

/** A bot often edits its comment to note our reply. That is no reason to stop. */
function peoplesWords({ root, replies }: LiveItem): string {
  return JSON.stringify([root, ...replies].filter(isPersons).map(({ post }) => post.body));
}
