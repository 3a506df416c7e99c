import type { Estimate, Metrics } from '../../judges/eval/metrics.js';
import type { CaseResult, Evaluation } from '../../pipeline/eval.js';
import type { Rate } from '../../util/statistics/intervals.js';
import { counted, excerpt } from '../../util/text.js';
import { judgeLabel } from './phrases.js';

const ERRORS_SHOWN = 10;
/** A taxonomy has dozens of topics, whose figures only `--json` gives one by one. */
const CLASSES_SHOWN = 8;

export function evalView({ judge, metrics, notes, cases }: Evaluation): string[] {
  const heading = [`Judge: ${judgeLabel(judge)}, on ${counted(cases.length, 'case')}.`, ...notes];
  if (!metrics) {
    const unlabelled = 'No case has both "expect" and an answer, so there are no metrics.';
    return [...heading, unlabelled, '', ...cases.map(caseLine)];
  }
  const wrong = cases.filter(
    ({ expect, predicted }) => expect !== null && predicted !== null && expect !== predicted,
  );
  const more = wrong.length > ERRORS_SHOWN ? '; --json has them all' : '';
  return [
    ...heading,
    ...Object.entries(metrics).flatMap(([task, own]) => [
      '',
      ...taskLines(task, own, cases.filter((each) => each.task === task && each.unclear).length),
    ]),
    '',
    'In brackets: 95% intervals, clustered by "group".',
    ...(wrong.length > 0 ? ['', `Wrong on ${counted(wrong.length, 'case')}${more}:`] : []),
    ...wrong.slice(0, ERRORS_SHOWN).map(caseLine),
  ];
}

function taskLines(task: string, metrics: Metrics, unclear: number): string[] {
  const { precision, recall, f1 } = metrics;
  const row = (name: string, text: string): string => `  ${name.padEnd(18)} ${text}`;
  const heading = `${task}: ${counted(metrics.cases, 'case')}${unclear ? `, ${unclear} unclear` : ''}`;
  const overall = [
    row('accuracy', figure(metrics.accuracy)),
    row('balanced accuracy', figure(metrics.balanced_accuracy)),
  ];
  if (precision && recall && f1) {
    const ofYes = [row('precision', figure(precision)), row('recall', figure(recall))];
    return [heading, ...ofYes, row('F1', figure(f1)), ...overall];
  }
  const classes = Object.entries(metrics.classes);
  const perClass = (classes.length > CLASSES_SHOWN ? [] : classes).flatMap(([name, own]) => [
    `  ${name}`,
    row('  precision', figure(own.precision)),
    row('  recall', figure(own.recall)),
    row('  F1', figure(own.f1)),
  ]);
  return [heading, row('macro-F1', figure(metrics.macro_f1)), ...overall, ...perClass];
}

function figure(estimate: Estimate | Rate): string {
  const { value, low, high } = estimate;
  if (value === null || low === null || high === null) return 'no data';
  const counts = 'of' in estimate ? `  ${estimate.count} of ${estimate.of}` : '';
  return `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})${counts}`;
}

function caseLine({ id, predicted, expect, reason }: CaseResult): string {
  const answer = `${predicted ?? 'failed'}${expect === null ? '' : `, expected ${expect}`}`;
  return `  ${excerpt(String(id), 100)}: ${answer}. ${excerpt(reason ?? '', 160)}`.trimEnd();
}
