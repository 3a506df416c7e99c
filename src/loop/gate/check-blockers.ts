import {
  CHECK_PERMISSIONS,
  type CheckOutcome,
  type HeadCheck,
  type HeadChecks,
} from '../../github/live/checks.js';
import type { MergeState } from '../../github/live/merge-state.js';
import { groupBy } from '../../util/collections.js';
import { type Blocker, blockerIf } from './blockers.js';

const WORKFLOWS_HIDDEN =
  'The token cannot see workflows, so every run counts, even one that a later run replaced. ' +
  'In Actions, give the job `actions: read`.';
const COMBINED_ONLY = `Only the combined result of the checks can be read. ${CHECK_PERMISSIONS}`;
const UNSTABLE =
  'GitHub says that a check has not passed, but lists no such check. ' +
  'A workflow may be waiting for approval, or may have failed to start.';

/** What the head's checks hold against merging. `merge` is missing if it could not be read. */
export function checkBlockers(
  head: HeadChecks,
  merge: MergeState | undefined,
  ignored: string[],
): Blocker[] {
  const required = (merge?.requiredChecks ?? []).filter((name) => !ignored.includes(name));
  const found =
    head.detail === 'combined'
      ? combinedBlockers(head.outcome, required, merge)
      : [
          ...reportedBlockers(head.checks, ignored, limitOfToken(head)),
          ...unreportedBlockers(head.checks, required),
        ];
  const isUnexplained =
    merge?.mergeStateStatus === 'UNSTABLE' && found.length === 0 && !isExcused(head, ignored);
  return [...found, ...blockerIf(isUnexplained, 'check-pending', UNSTABLE, null)];
}

/** Why the checks were read in less than full detail, if they were. */
export function limitOfToken({ detail }: HeadChecks): string | undefined {
  return { full: undefined, 'no-workflows': WORKFLOWS_HIDDEN, combined: COMBINED_ONLY }[detail];
}

/**
 * Whether an ignored check may be all that blocks the merge, as the gate's own job does while it
 * runs. That is not assumed if it has passed, or if other required checks could be out of sight.
 */
export function mayBlockWhileIgnored(
  head: HeadChecks | undefined,
  merge: MergeState,
  ignored: string[],
): boolean {
  if (!head || head.detail === 'combined') return false;
  return ignored.some((name) => {
    const named = latestAttempts(head.checks).filter((check) => isIgnored(check, [name]));
    const hasPassed = named.length > 0 && named.every(({ outcome }) => outcome === 'passed');
    return !hasPassed && (merge.seesProtection || merge.requiredChecks.includes(name));
  });
}

function reportedBlockers(checks: HeadCheck[], ignored: string[], note = ''): Blocker[] {
  return latestAttempts(checks)
    .filter((check) => !isIgnored(check, ignored))
    .flatMap((check) => {
      const code = check.outcome === 'failed' ? 'check-failed' : 'check-pending';
      const message = `${fullName(check)}: ${check.state.replaceAll('_', ' ')}. ${note}`.trim();
      return blockerIf(check.outcome !== 'passed', code, message, check.url);
    });
}

function unreportedBlockers(checks: HeadCheck[], required: string[]): Blocker[] {
  const reported = new Set(checks.map(({ name }) => name));
  return required.flatMap((name) =>
    blockerIf(
      !reported.has(name),
      'check-pending',
      `${name}: required, and not yet reported.`,
      null,
    ),
  );
}

function combinedBlockers(
  outcome: CheckOutcome | null,
  required: string[],
  merge: MergeState | undefined,
): Blocker[] {
  // The combined result leaves out a required check that has not started, but the merge state tells.
  const mayLackRequired =
    required.length > 0 && (outcome === null || merge?.mergeStateStatus === 'BLOCKED');
  const pending = `A check is running, or a required one may not have reported. ${COMBINED_ONLY}`;
  return outcome === 'failed'
    ? [{ code: 'check-failed', message: `A check failed. ${COMBINED_ONLY}`, url: null }]
    : blockerIf(outcome === 'pending' || mayLackRequired, 'check-pending', pending, null);
}

/** GitHub's `UNSTABLE` also counts a check that we ignore, and a cancelled run that was replaced. */
function isExcused(head: HeadChecks, ignored: string[]): boolean {
  if (head.detail === 'combined') return false;
  const unpassed = head.checks.filter(({ outcome }) => outcome !== 'passed');
  return unpassed.some((check) => isIgnored(check, ignored) || check.state === 'cancelled');
}

function latestAttempts(checks: HeadCheck[]): HeadCheck[] {
  const oldestFirst = checks.toSorted((a, b) => a.order - b.order);
  return [...groupBy(oldestFirst, ({ key }) => key).values()].flatMap((attempts) =>
    attempts.filter((check, index) =>
      attempts.slice(index + 1).every((later) => ranSideBySide(check, later)),
    ),
  );
}

/** The jobs of a matrix may share one name. A re-run starts only after the run that it replaces. */
function ranSideBySide(earlier: HeadCheck, later: HeadCheck): boolean {
  if (earlier.suite === null || earlier.suite !== later.suite) return false;
  if (earlier.outcome === 'pending') return true;
  const { completed_at } = earlier;
  return completed_at !== null && later.started_at !== null && later.started_at < completed_at;
}

function isIgnored(check: HeadCheck, ignored: string[]): boolean {
  return ignored.includes(check.name) || ignored.includes(fullName(check));
}

/** As GitHub shows it, such as `Backend / test`. */
function fullName({ workflow, name }: HeadCheck): string {
  return workflow === null ? name : `${workflow} / ${name}`;
}
