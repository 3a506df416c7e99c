import type { LivePull } from '../../github/live/live-pull.js';
import type { MergeState } from '../../github/live/merge-state.js';
import { type Blocker, type BlockerCode, blockerIf } from './blockers.js';

// GitHub knows nothing of our other conditions, so they cannot be why it refuses.
const EXPLAINS_BEHIND: BlockerCode[] = ['unreadable', 'conflict'];
const EXPLAINS_BLOCKED: BlockerCode[] = [
  ...EXPLAINS_BEHIND,
  'draft',
  'unresolved-thread',
  'changes-requested',
  'check-failed',
  'check-pending',
  'approval-required',
  'mergeability-pending',
];

const BEHIND = 'The branch is behind its base, and must be brought up to date.';
const BLOCKED =
  'GitHub blocks the merge and does not say why. Look at the rules of the base branch: ' +
  'signed commits, deployments, code owners, code scanning or who may push.';

/** What GitHub itself says against merging, given the blockers found so far. */
export function mergeBlockers(
  { url, state }: LivePull,
  { mergeable, mergeStateStatus: status, reviewDecision: decision }: MergeState,
  { others, waivesBlock }: { others: Blocker[]; waivesBlock: boolean },
): Blocker[] {
  if (state === 'closed') return [];
  const isNew = (wanted: BlockerCode): boolean => others.every(({ code }) => code !== wanted);
  const conflicts = mergeable === 'CONFLICTING' || status === 'DIRTY';
  const isUnknown = !conflicts && (mergeable === 'UNKNOWN' || status === 'UNKNOWN');
  const wantsChanges = decision === 'CHANGES_REQUESTED' && isNew('changes-requested');
  const own = [
    ...blockerIf(conflicts, 'conflict', 'It conflicts with its base.', url),
    ...blockerIf(status === 'DRAFT' && isNew('draft'), 'draft', 'It is a draft.', url),
    ...blockerIf(wantsChanges, 'changes-requested', 'A reviewer asked for changes.', url),
    ...blockerIf(decision === 'REVIEW_REQUIRED', 'approval-required', 'It needs an approval.', url),
    ...blockerIf(isUnknown, 'mergeability-pending', 'GitHub has yet to test the merge.', url),
  ];
  const lacks = (codes: BlockerCode[]): boolean =>
    ![...others, ...own].some(({ code }) => codes.includes(code));
  // In CI the gate's own job is a required check that is still running, which blocks the merge.
  const isBlocked = status === 'BLOCKED' && !waivesBlock && lacks(EXPLAINS_BLOCKED);
  return [
    ...own,
    ...blockerIf(status === 'BEHIND' && lacks(EXPLAINS_BEHIND), 'merge-blocked', BEHIND, url),
    ...blockerIf(isBlocked, 'merge-blocked', BLOCKED, url),
  ];
}
