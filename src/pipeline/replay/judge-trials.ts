import { askJudge } from '../../judges/ask-judge.js';
import type { ChosenJudge, Judge } from '../../judges/judge.js';
import type { Evidence } from '../../model/judgement.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { asComment } from '../../replay/cases.js';
import type { RunOutput } from '../../replay/runs.js';
import { evidenceOfRun, type JudgedRun, judgedRun, type Trial } from '../../replay/score.js';
import { explain } from '../../util/errors.js';
import { mapInOrder } from '../../util/map-in-order.js';
import type { Context } from '../../workspace/context.js';
import { announceCost } from '../audit/choose-judge.js';
import type { PlannedTrial } from './plan.js';

/** A trial whose runs all finished, with what each found. */
export interface FinishedTrial extends Pick<PlannedTrial, 'pull' | 'cases'> {
  control: RunOutput[];
  candidate: RunOutput[];
}

/** Has the judge match each run's findings with the cases. A trial that it fails on is left out. */
export async function judgeTrials(
  context: Context,
  chosen: ChosenJudge,
  finished: FinishedTrial[],
): Promise<Trial[]> {
  const { reporter } = context;
  const work = finished
    .flatMap((trial) =>
      [...trial.control, ...trial.candidate].flatMap((output) => evidenceFor(trial, output) ?? []),
    )
    .map((evidence) => ({ comparison: evidence }));
  await announceCost(context, chosen, work);

  const judgeOrWarn = (trial: FinishedTrial) =>
    judgeTrial(chosen.judge, trial).catch((error) =>
      reporter.warn(`${formatPullRef(trial.pull)}: The judge failed. ${explain(error)}`),
    );
  const trials: Trial[] = [];
  const progress = reporter.progress('Judging', finished.length);
  for await (const trial of mapInOrder(finished, chosen.window, judgeOrWarn)) {
    if (trial) trials.push(trial);
    progress.advance();
  }
  progress.finish();
  return trials;
}

async function judgeTrial(judge: Judge, trial: FinishedTrial): Promise<Trial> {
  const caseIds = new Map(trial.cases.map(({ id }, at) => [commentName(at), id]));
  async function judgeArm(outputs: RunOutput[]): Promise<JudgedRun[]> {
    const judged: JudgedRun[] = [];
    // One after another, so that a model's cache answers a repeat with the same findings.
    for (const output of outputs) {
      const evidence = evidenceFor(trial, output);
      judged.push(judgedRun(output, evidence && (await askJudge(judge, evidence)), caseIds));
    }
    return judged;
  }
  return {
    pr: formatPullRef(trial.pull),
    cases: trial.cases,
    control: await judgeArm(trial.control),
    candidate: await judgeArm(trial.candidate),
  };
}

/** The judge is not told which arm a run belongs to. */
function evidenceFor({ pull, cases }: FinishedTrial, output: RunOutput): Evidence | null {
  const comments = cases.flatMap(({ finding }, at) =>
    finding ? asComment(pull, finding, commentName(at)) : [],
  );
  const files = pull.files?.map(({ path }) => path) ?? [];
  return evidenceOfRun({ pr: formatPullRef(pull), title: pull.title, files }, comments, output);
}

function commentName(index: number): string {
  return `comment-${index + 1}`;
}
