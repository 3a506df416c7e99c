import { resolve } from 'node:path';
import { type Case, readCases, type Task } from '../audit/eval/cases.js';
import { type Metrics, metricsOf, type Scored } from '../audit/eval/metrics.js';
import { evidenceOfCase, predict } from '../audit/eval/predict.js';
import type { Judge, JudgeIdentity } from '../audit/judge.js';
import { groupBy } from '../util/collections.js';
import { explain } from '../util/errors.js';
import { mapInOrder } from '../util/map-in-order.js';
import type { Context } from '../workspace/context.js';
import { chooseJudge, type JudgeOptions } from './audit-judge.js';

export interface CaseResult {
  id: string | number;
  task: Task;
  /** Null where the judge failed, and `reason` then says why. */
  predicted: boolean | string | null;
  expect: boolean | string | null;
  unclear: boolean;
  reason: string | null;
}

export interface Evaluation {
  judge: JudgeIdentity;
  /** By task, over the cases that have `expect` and an answer. Null if there are none. */
  metrics: Partial<Record<Task, Metrics>> | null;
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
  const { judge, window, announceCost } = await chooseJudge(context, options);
  await announceCost?.(cases.map((each) => ({ evidence: evidenceOfCase(each), hasRetro: false })));

  const results: CaseResult[] = [];
  const progress = context.reporter.progress('Judging', cases.length);
  for await (const result of mapInOrder(cases, window, (each) => resultOf(judge, each))) {
    results.push(result);
    progress.advance();
  }
  progress.finish();
  return {
    judge: judge.identity,
    metrics: metricsByTask(cases, results),
    failed: results.filter(({ predicted }) => predicted === null).length,
    notes: judge.notes ?? [],
    cases: results,
  };
}

async function resultOf(judge: Judge, testCase: Case): Promise<CaseResult> {
  const { id, task, expect = null } = testCase;
  try {
    const { predicted, unclear, reason } = await predict(judge, testCase);
    return { id, task, predicted, expect, unclear, reason };
  } catch (error) {
    return { id, task, predicted: null, expect, unclear: false, reason: explain(error) };
  }
}

function metricsByTask(cases: Case[], results: CaseResult[]): Evaluation['metrics'] {
  const scored = results.flatMap(
    ({ task, expect, predicted }, index): (Scored & { task: Task })[] => {
      const group = String(cases[index]?.group ?? `\n${index}`);
      return expect === null || predicted === null ? [] : [{ task, group, expect, predicted }];
    },
  );
  if (scored.length === 0) return null;
  const byTask = [...groupBy(scored, ({ task }) => task)];
  return Object.fromEntries(byTask.map(([task, own]) => [task, metricsOf(own)]));
}
