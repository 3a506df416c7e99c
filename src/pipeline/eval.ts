import { resolve } from 'node:path';
import { type Case, type EvalTask, readCases } from '../judges/eval/cases.js';
import { type Metrics, metricsOf, type Scored } from '../judges/eval/metrics.js';
import { asPulls, evidenceOfCases, predict } from '../judges/eval/predict.js';
import type { Judge } from '../judges/judge.js';
import type { JudgeIdentity } from '../model/judgement.js';
import { groupBy } from '../util/collections.js';
import { explain } from '../util/errors.js';
import { mapInOrder } from '../util/map-in-order.js';
import type { Context } from '../workspace/context.js';
import { announceCost, chooseJudge, type JudgeOptions } from './audit/choose-judge.js';

export interface CaseResult {
  id: string | number;
  task: EvalTask;
  /** Null where the judge failed, and `reason` then says why. */
  predicted: boolean | string | null;
  expect: boolean | string | null;
  unclear: boolean;
  reason: string | null;
}

export interface Evaluation {
  judge: JudgeIdentity;
  /** By task, over the cases that have `expect` and an answer. Null if there are none. */
  metrics: Partial<Record<EvalTask, Metrics>> | null;
  failed: number;
  notes: string[];
  cases: CaseResult[];
}

/** Runs a judge over a file of labelled cases. */
export async function evaluate(
  context: Context,
  file: string,
  options: JudgeOptions = {},
): Promise<Evaluation> {
  const cases = readCases(resolve(context.cwd, file));
  const chosen = await chooseJudge(context, options);
  const { judge, window } = chosen;
  const pulls = asPulls(cases);
  await announceCost(
    context,
    chosen,
    pulls.map((pull) => ({ evidence: evidenceOfCases(pull), hasRetro: false })),
  );

  const judged = new Map<Case, CaseResult>();
  const progress = context.reporter.progress('Judging', cases.length);
  for await (const entries of mapInOrder(pulls, window, (pull) => resultsOf(judge, pull))) {
    for (const [testCase, result] of entries) {
      judged.set(testCase, result);
      progress.advance();
    }
  }
  progress.finish();
  const results = cases.flatMap((each) => judged.get(each) ?? []);
  return {
    judge: judge.identity,
    metrics: metricsByTask(cases, results),
    failed: results.filter(({ predicted }) => predicted === null).length,
    notes: judge.notes ?? [],
    cases: results,
  };
}

async function resultsOf(judge: Judge, pull: Case[]): Promise<[Case, CaseResult][]> {
  const predictions = await predict(judge, pull).catch((error) =>
    pull.map(() => ({ predicted: null, unclear: false, reason: explain(error) })),
  );
  return predictions.map(({ predicted, unclear, reason }, index) => {
    const testCase = pull[index] as Case;
    const { id, task, expect = null } = testCase;
    return [testCase, { id, task, predicted, expect, unclear, reason }];
  });
}

function metricsByTask(cases: Case[], results: CaseResult[]): Evaluation['metrics'] {
  const scored = results.flatMap(
    ({ task, expect, predicted }, index): (Scored & { task: EvalTask })[] => {
      const group = String(cases[index]?.group ?? `\n${index}`);
      return expect === null || predicted === null ? [] : [{ task, group, expect, predicted }];
    },
  );
  if (scored.length === 0) return null;
  const byTask = [...groupBy(scored, ({ task }) => task)];
  return Object.fromEntries(byTask.map(([task, own]) => [task, metricsOf(own)]));
}
