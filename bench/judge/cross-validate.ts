import { auditPull } from '../../src/audit/audit-pull.js';
import type { Case } from '../../src/judges/eval/cases.js';
import {
  type Estimate,
  type Metrics,
  metricsOf,
  type Scored,
} from '../../src/judges/eval/metrics.js';
import { asPulls, predict } from '../../src/judges/eval/predict.js';
import type { Judge } from '../../src/judges/judge.js';
import { localJudgeWith } from '../../src/judges/local/local-judge.js';
import { digest } from '../../src/util/digest.js';
import type { Cases, RealCase } from './cases.js';
import { fitWeights } from './fit.js';

export const FOLDS = 10;

export type Results = Record<
  'restated' | 'restatedAlone' | 'real' | 'unseenPairs' | 'remarks' | 'unseenRemarks' | 'areas',
  Metrics
>;

/** Each case is judged with weights that were fitted without any case of its group. */
export async function crossValidate(
  cases: Cases,
  groupOf = (group: string) => group,
): Promise<Results> {
  const scored: Record<string, Scored[]> = {};
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeldOut = (group: string): boolean => foldOf(groupOf(group)) === fold;
    const judge = localJudgeWith(fitWeights(only(cases, (group) => !isHeldOut(group))));
    for (const [name, list] of Object.entries(await score(judge, only(cases, isHeldOut)))) {
      scored[name] = [...(scored[name] ?? []), ...list];
    }
  }
  return Object.fromEntries(
    Object.entries(scored).map(([name, list]) => [name, metricsOf(list)]),
  ) as Results;
}

export function falseOnes({ precision }: Metrics): number {
  return precision.of - precision.count;
}

/** By its name alone, so that new cases move no others. */
function foldOf(group: string): number {
  return Number.parseInt(digest(group).slice(0, 8), 16) % FOLDS;
}

function only(cases: Cases, keeps: (group: string) => boolean): Cases {
  const lists = Object.entries(cases).map(([name, list]) => [
    name,
    list.filter(({ group }) => keeps(group)),
  ]);
  return Object.fromEntries(lists);
}

async function score(judge: Judge, cases: Cases): Promise<Record<keyof Results, Scored[]>> {
  const together = async (list: Case[]) =>
    (await Promise.all(asPulls(list).map((pull) => evaluated(judge, pull)))).flat();
  const alone = async (list: Case[]) =>
    (await Promise.all(list.map((each) => evaluated(judge, [each])))).flat();
  return {
    restated: await together(cases.restated),
    restatedAlone: await alone(cases.restated),
    real: (await Promise.all(cases.real.map((real) => wholeAudit(judge, real)))).flat(),
    unseenPairs: await alone(cases.unseenPairs),
    remarks: await alone(cases.remarks),
    unseenRemarks: await alone(cases.unseenRemarks),
    areas: await alone(cases.areas),
  };
}

async function evaluated(judge: Judge, pull: Case[]): Promise<Scored[]> {
  const predictions = await predict(judge, pull);
  return pull.map(({ group, expect }, index) => ({
    group: String(group),
    expect,
    predicted: predictions[index].predicted,
  }));
}

/** A finding counts as matched if the audit ties it, or what it repeats, to any agent finding. */
async function wholeAudit(judge: Judge, { group, pull, expect }: RealCase): Promise<Scored[]> {
  const audit = await auditPull({ pull, corrections: new Map(), inputs: {} }, judge);
  const tied = [...audit.matched, ...audit.gaps].filter(({ matches }) => matches.length > 0);
  const urls = new Set(tied.flatMap(({ url, repeats }) => [url, ...repeats]));
  return [...expect].map(([url, isMatch]) => ({
    group,
    expect: isMatch,
    predicted: urls.has(url),
  }));
}

export function printResults(results: Results): void {
  const { restated, restatedAlone, real, remarks, areas, unseenPairs, unseenRemarks } = results;
  const f1 = (metrics: Metrics): string => `F1 ${shown(metrics.f1)}; ${tally(metrics)}`;
  const balance = (metrics: Metrics): string =>
    `balanced accuracy ${shown(metrics.balanced_accuracy)}; ${tally(metrics)}`;
  console.log(`Match, all of a PR at once: ${f1(restated)}`);
  console.log(`Match, one at a time: ${f1(restatedAlone)}`);
  console.log(`Real PRs, whole audit: ${tally(real)}`);
  console.log(`Finding: ${balance(remarks)}`);
  console.log(`Area, ${areas.cases} cases: macro-F1 ${shown(areas.macro_f1)}`);
  console.log(`Unseen short pairs on one line: ${f1(unseenPairs)}`);
  console.log(`Unseen conversation comments: ${balance(unseenRemarks)}`);
}

function shown({ value, low, high }: Estimate): string {
  return `${value.toFixed(3)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

function tally(metrics: Metrics): string {
  const { cases, recall } = metrics;
  return `${recall.count} of ${recall.of} found, ${falseOnes(metrics)} of ${cases - recall.of} false`;
}
