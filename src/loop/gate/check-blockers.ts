import {
  CHECK_PERMISSIONS,
  type CheckOutcome,
  type HeadCheck,
  type HeadChecks,
} from '../../github/live/checks.js';
import type { MergeState, RequiredCheck } from '../../github/live/merge-state.js';
import type { UnstartedRun } from '../../github/live/workflow-runs.js';
import { unique } from '../../util/collections.js';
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
  ignoredNames: string[],
): Blocker[] {
  const required = merge?.requiredChecks ?? [];
  const ignored = ignoredAmong(head, ignoredNames);
  const found =
    head.detail === 'combined'
      ? combinedBlockers(head.outcome, unreported([], required, ignoredNames), merge)
      : [
          ...head.checks
            .filter((check) => isUnpassed(check) && !ignored.includes(check))
            .map((check) => reportedBlocker(check, limitOfToken(head))),
          ...head.unstarted
            .filter(({ workflow }) => !ignoredNames.includes(workflow))
            .map(unstartedBlocker),
          ...unreported(head.checks, required, ignoredNames).map(unreportedBlocker),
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
 * runs. Only a required check that has not passed can do that.
 */
export function mayBlockWhileIgnored(
  head: HeadChecks | undefined,
  merge: MergeState,
  ignoredNames: string[],
): boolean {
  if (!head || head.detail === 'combined') return false;
  const unpassed = ignoredAmong(head, ignoredNames).filter(isUnpassed);
  const isAwaited = (required: RequiredCheck): boolean =>
    isWaived(required, head.checks, ignoredNames) ||
    unpassed.some((check) => meets(check, required));
  return (
    merge.requiredChecks.some(isAwaited) ||
    (merge.requiresWorkflows && unpassed.some(({ workflow }) => workflow !== null))
  );
}

/** A name that a job of Actions bears means that job, and not another app's check of that name. */
function ignoredAmong(head: HeadChecks, names: string[]): HeadCheck[] {
  const checks = head.detail === 'combined' ? [] : head.checks;
  return names.flatMap((name) => {
    const named = checks.filter((check) => check.name === name || fullName(check) === name);
    const jobs = named.filter(({ workflow }) => workflow !== null);
    const isOtherApps = ({ app }: HeadCheck): boolean =>
      app !== null && jobs.some((job) => job.app !== app);
    return named.filter((check) => !isOtherApps(check));
  });
}

function isUnpassed({ outcome, isReplaced }: HeadCheck): boolean {
  return outcome !== 'passed' && !isReplaced;
}

function meets(check: HeadCheck, { name, app }: RequiredCheck): boolean {
  return check.name === name && (app === null || check.app === null || check.app === app);
}

/** An ignored name excuses a required check only while no check bears it, not even another app's. */
function isWaived({ name }: RequiredCheck, checks: HeadCheck[], ignored: string[]): boolean {
  return ignored.includes(name) && !checks.some((check) => check.name === name);
}

function unreported(checks: HeadCheck[], required: RequiredCheck[], ignored: string[]): string[] {
  const isMet = (wanted: RequiredCheck): boolean =>
    isWaived(wanted, checks, ignored) || checks.some((check) => meets(check, wanted));
  return unique(required.filter((wanted) => !isMet(wanted)).map(({ name }) => name));
}

function reportedBlocker(check: HeadCheck, note = ''): Blocker {
  const code = check.outcome === 'failed' ? 'check-failed' : 'check-pending';
  const message = `${fullName(check)}: ${check.state.replaceAll('_', ' ')}. ${note}`.trim();
  return { code, message, url: check.url };
}

function unstartedBlocker({ workflow, state, url }: UnstartedRun): Blocker {
  const code = state === 'STARTUP_FAILURE' ? 'check-failed' : 'check-pending';
  const cause = state.toLowerCase().replaceAll('_', ' ');
  return { code, message: `${workflow}: the workflow has not started (${cause}).`, url };
}

function unreportedBlocker(name: string): Blocker {
  return { code: 'check-pending', message: `${name}: required, and not yet reported.`, url: null };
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
function isExcused(head: HeadChecks, ignored: HeadCheck[]): boolean {
  if (head.detail === 'combined') return false;
  return ignored.some(isUnpassed) || head.checks.some(({ state }) => state === 'cancelled');
}

/** As GitHub shows it, such as `Backend / test`. */
function fullName({ workflow, name }: HeadCheck): string {
  return workflow === null ? name : `${workflow} / ${name}`;
}
