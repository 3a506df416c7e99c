import type { LivePull, LiveThread } from '../../github/live/live-pull.js';
import { GRANT_VARIABLE, isCrossOwner, isGranted } from '../../guard/grant.js';
import { remotesOf } from '../../guard/remotes.js';
import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { isSameCommit, shortId } from '../commit-id.js';
import type { LiveItem } from '../feedback/items.js';
import type { ReplyRequest } from './request.js';

const HEAD_MOVED_EXIT = 3;

/** The thread that this verdict has yet to resolve. */
function threadToResolve({ thread }: LiveItem, { verdict }: ReplyRequest): LiveThread | null {
  return thread && !thread.resolved && verdict !== 'needs-human' ? thread : null;
}

/** Throws the first reason not to write. `named` is the pull request as the user gave it. */
export function refuseUnsafeReply(
  { cwd, env }: Context,
  { named, pull, item }: { named: PullRef; pull: LivePull; item: LiveItem },
  request: ReplyRequest,
): void {
  const pr = formatPullRef(pull);
  if (pull.state === 'closed') {
    throw refusal(
      'closed',
      `${pr} is ${pull.merged ? 'merged' : 'closed'}.`,
      'Nothing was written.',
    );
  }
  refuseMovedHead(pull, request.head);
  const { commit } = request;
  const pushed = [pull.head_sha, ...pull.commits.map(({ sha }) => sha)];
  if (commit && !pushed.some((sha) => isSameCommit(sha, commit))) {
    throw refusal('commit-not-pushed', `${commit} is not in ${pr}.`, 'Push it, then reply.');
  }
  if (threadToResolve(item, request)?.can_resolve === false) {
    throw refusal(
      'cannot-resolve',
      `${pull.viewer} may not resolve ${item.id}, and an answered thread must not stay open.`,
      "It takes the PR's author or write access. A fine-grained token also needs Contents: write.",
    );
  }
  const origin = remotesOf(cwd)('origin');
  if (origin && isCrossOwner(origin, named.repo) && !isGranted(env, named.repo)) {
    throw refusal(
      'cross-owner',
      `${named.repo} has another owner than this checkout's ${origin}.`,
      `If that is meant, ask the user to list ${named.repo} in ${GRANT_VARIABLE}.`,
    );
  }
  refusePendingReview(pull);
}

export function refuseMovedHead(pull: LivePull, expected: string | undefined): void {
  if (expected === undefined || isSameCommit(pull.head_sha, expected)) return;
  throw new ReviewgapError(`The head is ${shortId(pull.head_sha)}, not ${shortId(expected)}.`, {
    hint: 'Read the new commits and the feedback, and see that the answer still holds.',
    code: 'head-moved',
    exitCode: HEAD_MOVED_EXIT,
  });
}

export function refusePendingReview(pull: LivePull): void {
  if (!pull.pending_review) return;
  throw refusal(
    'pending-review',
    `${pull.viewer} has an unsubmitted review on ${formatPullRef(pull)}, which would swallow a reply.`,
    `It is the user's draft: ask them to submit or discard it at ${pull.url}/files.`,
  );
}

function refusal(code: string, message: string, hint: string): ReviewgapError {
  return new ReviewgapError(message, { code, hint });
}
