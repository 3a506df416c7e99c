import pLimit from 'p-limit';
import type { JudgeIdentity } from '../../model/judgement.js';
import { formatPullRef } from '../../model/pull-ref.js';
import type { RunCache } from '../../replay/run-cache.js';
import { openRunner, type Run, type Runner } from '../../replay/runs.js';
import type { Trial } from '../../replay/score.js';
import { parseSeconds } from '../../util/duration.js';
import { explain, ReviewgapError, UsageError } from '../../util/errors.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { chooseJudge, type JudgeOptions } from '../audit/choose-judge.js';
import type { LocatedCase } from './find-cases.js';
import { type FinishedTrial, judgeTrials } from './judge-trials.js';
import {
  type PlannedTrial,
  type PlanOptions,
  planReplay,
  type ReplayPlan,
  runsOf,
} from './plan.js';

export interface ReplayOptions extends PlanOptions, JudgeOptions {
  /** The most runs to make, beyond those in the cache. */
  maxRuns?: number | undefined;
  /** How long one run may take. */
  timeout?: string | undefined;
  concurrency?: number | undefined;
}

export interface Replay {
  plan: ReplayPlan;
  judge: JudgeIdentity;
  trials: Trial[];
  /** One failed run takes its commit's cases out of both arms, so that they are compared on the same ones. */
  failed: LocatedCase[];
}

const DEFAULTS = { maxRuns: 200, timeout: '30m', concurrency: 2 };

/** Runs a reviewer again on past PRs, and has the judge match its findings with the past ones. */
export async function replay(context: Context, options: ReplayOptions): Promise<Replay> {
  const { maxRuns = DEFAULTS.maxRuns, concurrency = DEFAULTS.concurrency } = options;
  const timeoutMs = 1000 * parseSeconds(options.timeout ?? DEFAULTS.timeout, '--timeout');
  if (timeoutMs === 0) throw new UsageError('--timeout must be above 0.');
  const chosen = await chooseJudge(context, options);
  const plan = await planReplay(context, options);
  const { checkout, reviewer, cache, newRuns } = plan;
  if (!reviewer || !cache) throw new UsageError('No reviewer was named.');
  if (newRuns.length > maxRuns) throw overCap(newRuns.length, maxRuns);

  const cached = plan.trials.flatMap(runsOf).length - newRuns.length;
  context.reporter.info(`${counted(newRuns.length, 'run')} to make, and ${cached} in the cache.`);
  const runner = openRunner(checkout, reviewer, { env: context.env, timeoutMs });
  await makeRuns(context, newRuns, { runner, cache, concurrency }).finally(runner.close);

  const finished = plan.trials.flatMap((trial) => finishedTrial(trial, cache) ?? []);
  const trials = await judgeTrials(context, chosen, finished);
  const scored = new Set(trials.flatMap(({ cases }) => cases));
  const failed = plan.trials.flatMap(({ cases }) => cases).filter((each) => !scored.has(each));
  return { plan, judge: chosen.judge.identity, trials, failed };
}

/** Each run is saved as it ends, so an interrupted replay goes on where it stopped. */
async function makeRuns(
  { reporter }: Context,
  runs: Run[],
  { runner, cache, concurrency }: { runner: Runner; cache: RunCache; concurrency: number },
): Promise<void> {
  // After `--no-cache`, no older run may stand in for one that fails or is not reached.
  for (const run of runs) cache.forget(run);
  const progress = reporter.progress('Reviewing', runs.length);
  const limit = pLimit(concurrency);
  try {
    await limit.map(runs, async (run) => {
      const output = await runner
        .review(run)
        .catch((error) => reporter.warn(`${formatPullRef(run.pull)}: ${explain(error)}`));
      if (output) cache.set(run, output);
      progress.advance();
    });
  } finally {
    limit.clearQueue();
    progress.finish();
  }
}

/** Undefined if any of its runs failed. */
function finishedTrial(trial: PlannedTrial, cache: RunCache): FinishedTrial | undefined {
  const outputsOf = (runs: Run[]) => runs.flatMap((run) => cache.get(run) ?? []);
  const [control, candidate] = [outputsOf(trial.control), outputsOf(trial.candidate)];
  const isWhole = control.length + candidate.length === runsOf(trial).length;
  return isWhole ? { ...trial, control, candidate } : undefined;
}

function overCap(needed: number, cap: number): ReviewgapError {
  return new ReviewgapError(
    `This replay needs ${counted(needed, 'run')} of the reviewer, and the cap is ${cap}.`,
    {
      hint: 'Nothing was run. Take fewer cases with --limit, or raise --max-runs.',
      code: 'over-cap',
    },
  );
}
