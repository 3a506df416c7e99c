import { type ArmScore, type ChangedCase, changedCases, scoreArm } from '../../replay/score.js';
import { decide, type ReplayVerdict } from '../../replay/verdict.js';
import { sum } from '../../util/collections.js';
import { type ReplayPlan, runsOf } from './plan.js';
import type { Replay } from './replay.js';

/** Every case is in exactly one of the last four. */
interface CaseCounts {
  total: number;
  run: number;
  unavailable: number;
  failed: number;
  left_out: number;
}

/** What `replay --json` prints. */
export interface ReplaySummary {
  cases: CaseCounts;
  control: ArmScore | null;
  candidate: ArmScore;
  gained: ChangedCase[];
  lost: ChangedCase[];
  verdict: ReplayVerdict;
}

export function summarise({ plan, trials, failed }: Replay): ReplaySummary {
  const hasControl = plan.arms.control !== null;
  return {
    cases: {
      total: plan.cases.length,
      run: sum(trials.map(({ cases }) => cases.length)),
      unavailable: plan.unavailable.size,
      failed: failed.length,
      left_out: plan.leftOut.size,
    },
    control: hasControl ? scoreArm(trials, 'control') : null,
    candidate: scoreArm(trials, 'candidate'),
    ...changedCases(trials),
    verdict: decide(trials, hasControl).verdict,
  };
}

/** What `replay --list --json` prints. */
export function listPlan({ cases, unavailable, leftOut, trials, newRuns }: ReplayPlan) {
  const runs = trials.flatMap(runsOf).length;
  const list = cases.map((each) => ({
    id: each.id,
    kind: each.kind,
    pr: each.pr,
    commit: each.commit,
    url: each.finding?.url ?? each.pull.url,
    text: each.finding?.text ?? each.pull.title,
    status: leftOut.get(each) ?? unavailable.get(each) ?? ('ready' as const),
  }));
  const counts: CaseCounts = {
    total: cases.length,
    run: 0,
    unavailable: unavailable.size,
    failed: 0,
    left_out: leftOut.size,
  };
  return { cases: counts, runs, cached_runs: runs - newRuns.length, list };
}
