import { readChecks } from '../../github/live/checks.js';
import { readHeadSince } from '../../github/live/head-commit.js';
import { readMergeState } from '../../github/live/merge-state.js';
import { readHead } from '../../github/live/read-pull.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { isSameCommit, shortId } from '../commit-id.js';
import { fingerprintOf } from '../feedback/fingerprint.js';
import { itemsOf } from '../feedback/items.js';
import type { Target } from '../target.js';
import { type Blocker, blockerIf, type GateState, inOrder, stateOf } from './blockers.js';
import { checkBlockers, limitOfToken, mayBlockWhileIgnored } from './check-blockers.js';
import { type DeclinedRequest, declinedRequests } from './declined.js';
import { discussionBlockers } from './discussion-blockers.js';
import { isHeadReviewed } from './head-review.js';
import { mergeBlockers } from './merge-blockers.js';

export interface Expectations {
  head: string | undefined;
  fingerprint: string | undefined;
  ignoreChecks: string[];
}

/** What could not be read is null. */
export interface GateResult {
  pr: string | null;
  head_sha: string | null;
  fingerprint: string | null;
  ready: boolean;
  state: GateState;
  blockers: Blocker[];
  declined: DeclinedRequest[];
  /** What the token could not see, where that did not stop the gate. */
  warnings: string[];
}

/** One look at every condition. A read that fails is a blocker, and the others are still made. */
export async function inspect(target: Target, expected: Expectations): Promise<GateResult> {
  const { github, ref } = target;
  const blockers: Blocker[] = [];
  const attempt = <T>(reading: Promise<T>): Promise<T | undefined> =>
    reading.catch((error) => void blockers.push(unreadable(error)));

  const discussion = await attempt(target.read());
  if (!discussion) return resultOf({ pr: formatPullRef(ref) }, blockers);
  const { pull } = discussion;
  const { head_sha, url } = pull;
  const isReviewed = await attempt(
    readHeadSince(github, pull).then((since) => isHeadReviewed(discussion, since)),
  );
  const checks = await attempt(readChecks(github, pull));
  const merge = await attempt(readMergeState(github, pull));
  const lastHead = (await attempt(readHead(github, pull))) ?? head_sha;

  const items = itemsOf(discussion);
  const fingerprint = fingerprintOf(discussion, items);
  const hasChanged = (expected.fingerprint ?? fingerprint) !== fingerprint;
  const { ignoreChecks } = expected;
  blockers.push(
    ...movedHead(expected.head ?? head_sha, [head_sha, lastHead], url),
    ...blockerIf(hasChanged, 'feedback-changed', 'The feedback is not what was read.', url),
    ...discussionBlockers(discussion, items),
    ...blockerIf(isReviewed === false, 'head-not-reviewed', unreviewed(head_sha), url),
    ...(checks ? checkBlockers(checks, merge, ignoreChecks) : []),
  );
  if (merge) {
    const waivesBlock = mayBlockWhileIgnored(checks, merge, ignoreChecks);
    blockers.push(...mergeBlockers(pull, merge, { others: blockers, waivesBlock }));
  }
  const limit = checks && limitOfToken(checks);
  const known = {
    pr: formatPullRef(pull),
    head_sha,
    fingerprint,
    declined: declinedRequests(discussion, items),
    warnings: limit ? [limit] : [],
  };
  return resultOf(known, blockers);
}

export function unreadable(error: unknown): Blocker {
  const hint = error instanceof ReviewgapError ? error.hint : undefined;
  return { code: 'unreadable', message: [messageOf(error), hint].join(' ').trim(), url: null };
}

export function resultOf(known: Partial<GateResult>, blockers: Blocker[]): GateResult {
  const { pr = null, head_sha = null, fingerprint = null, declined = [], warnings = [] } = known;
  const state = stateOf(blockers);
  return {
    pr,
    head_sha,
    fingerprint,
    ready: state === 'ready',
    state,
    blockers: inOrder(blockers),
    declined,
    warnings,
  };
}

function movedHead(expected: string, seen: string[], url: string): Blocker[] {
  const other = seen.find((head) => !isSameCommit(head, expected));
  const message = `The head is ${shortId(other ?? '')}, not ${shortId(expected)}.`;
  return blockerIf(other !== undefined, 'head-moved', message, url);
}

function unreviewed(head: string): string {
  return `Neither a trusted person nor a review bot has reviewed ${shortId(head)}.`;
}
