import pLimit from 'p-limit';
import { askJudge } from '../../judges/ask-judge.js';
import type { ChosenJudge } from '../../judges/judge.js';
import type { Evidence, JudgeIdentity } from '../../model/judgement.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { asComment } from '../../replay/cases.js';
import type { Reviewer } from '../../replay/reviewers/reviewer.js';
import { openRunner, type Run, type RunOutput } from '../../replay/runs.js';
import { evidenceOfRun, type JudgedRun, judgedRun, type Trial } from '../../replay/score.js';
import { parseSeconds } from '../../util/duration.js';
import { explain, ReviewgapError, UsageError } from '../../util/errors.js';
import { mapInOrder } from '../../util/map-in-order.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { announceCost, chooseJudge, type JudgeOptions } from '../audit/choose-judge.js';
import { type PlannedTrial, type PlanOptions, planReplay, type ReplayPlan } from './plan.js';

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
  /** One failed run takes its trial out of both arms, so that they are compared on the same cases. */
  failures: { trial: PlannedTrial; message: string }[];
}

/** What each run found, or why it failed. */
type Outputs = Map<Run, RunOutput | string>;

const DEFAULTS = { maxRuns: 200, timeout: '30m', concurrency: 2 };

/** Runs a reviewer again on past PRs, and has the judge match its findings with the past ones. */
export async function replay(context: Context, options: ReplayOptions): Promise<Replay> {
  const { maxRuns = DEFAULTS.maxRuns, concurrency = DEFAULTS.concurrency } = options;
  const timeoutMs = 1000 * parseSeconds(options.timeout ?? DEFAULTS.timeout, '--timeout');
  if (timeoutMs === 0) throw new UsageError('--timeout must be above 0.');
  const chosen = await chooseJudge(context, options);
  const plan = await planReplay(context, options);
  if (plan.newRuns.length > maxRuns) {
    throw new ReviewgapError(
      `This replay needs ${counted(plan.newRuns.length, 'run')} of the reviewer, and the cap is ${maxRuns}.`,
      {
        hint: 'Nothing was run. Take fewer cases with --limit, or raise --max-runs.',
        code: 'over-cap',
      },
    );
  }
  const outputs = await makeRuns(context, plan, { timeoutMs, concurrency });
  return {
    plan,
    judge: chosen.judge.identity,
    ...(await judgeTrials(context, chosen, plan.trials, outputs)),
  };
}

/** Each run is saved as it ends, so an interrupted replay goes on where it stopped. */
async function makeRuns(
  { env, reporter }: Context,
  { checkout, reviewer, cache, trials, newRuns }: ReplayPlan,
  { timeoutMs, concurrency }: { timeoutMs: number; concurrency: number },
): Promise<Outputs> {
  const all = trials.flatMap(runsOf);
  const outputs: Outputs = new Map(all.map((run) => [run, cache?.get(run) ?? 'It was not run.']));
  reporter.info(
    `${counted(newRuns.length, 'run')} to make, and ${all.length - newRuns.length} in the cache.`,
  );
  const runner = openRunner(checkout, reviewer as Reviewer, { env, timeoutMs });
  const progress = reporter.progress('Reviewing', newRuns.length);
  const limit = pLimit(concurrency);
  try {
    await limit.map(newRuns, async (run) => {
      const output = await runner.review(run).catch(explain);
      if (typeof output === 'string') reporter.warn(`${formatPullRef(run.pull)}: ${output}`);
      else cache?.set(run, output);
      outputs.set(run, output);
      progress.advance();
    });
  } finally {
    limit.clearQueue();
    progress.finish();
    runner.close();
  }
  return outputs;
}

async function judgeTrials(
  context: Context,
  chosen: ChosenJudge,
  planned: PlannedTrial[],
  outputs: Outputs,
): Promise<Pick<Replay, 'trials' | 'failures'>> {
  const failureOf = (trial: PlannedTrial) =>
    runsOf(trial)
      .map((run) => outputs.get(run))
      .find((output) => typeof output === 'string');
  const outputOf = (run: Run) => outputs.get(run) as RunOutput;
  const questions = planned
    .filter((trial) => !failureOf(trial))
    .flatMap((trial) => runsOf(trial).flatMap((run) => evidenceFor(trial, outputOf(run)) ?? []));
  const [{ reporter }, { judge, window }] = [context, chosen];
  await announceCost(
    context,
    chosen,
    questions.map((evidence) => ({ comparison: evidence })),
  );

  async function judgeTrial(trial: PlannedTrial): Promise<Trial | Replay['failures'][number]> {
    const failure = failureOf(trial);
    if (failure) return { trial, message: failure };
    const caseIds = new Map(trial.cases.map(({ id }, at) => [commentName(at), id]));
    const judged: JudgedRun[] = [];
    try {
      // One after another, so that a model's cache answers a repeat with the same findings.
      for (const output of runsOf(trial).map(outputOf)) {
        const evidence = evidenceFor(trial, output);
        judged.push(judgedRun(output, evidence && (await askJudge(judge, evidence)), caseIds));
      }
    } catch (error) {
      const message = `The judge failed. ${explain(error)}`;
      reporter.warn(`${formatPullRef(trial.pull)}: ${message}`);
      return { trial, message };
    }
    const [control, candidate] = [
      judged.slice(0, trial.control.length),
      judged.slice(trial.control.length),
    ];
    return { pr: formatPullRef(trial.pull), cases: trial.cases, control, candidate };
  }

  const result: Pick<Replay, 'trials' | 'failures'> = { trials: [], failures: [] };
  const progress = reporter.progress('Judging', planned.length);
  for await (const outcome of mapInOrder(planned, window, judgeTrial)) {
    if ('message' in outcome) result.failures.push(outcome);
    else result.trials.push(outcome);
    progress.advance();
  }
  progress.finish();
  return result;
}

/** The judge is not told which arm a run belongs to. */
function evidenceFor({ pull, cases }: PlannedTrial, output: RunOutput): Evidence | null {
  const comments = cases.flatMap(({ finding }, at) =>
    finding ? asComment(pull, finding, commentName(at)) : [],
  );
  const files = pull.files?.map(({ path }) => path) ?? [];
  return evidenceOfRun({ pr: formatPullRef(pull), title: pull.title, files }, comments, output);
}

function runsOf({ control, candidate }: PlannedTrial): Run[] {
  return [...control, ...candidate];
}

function commentName(index: number): string {
  return `comment-${index + 1}`;
}
