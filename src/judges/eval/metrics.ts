import { groupBy, sum, unique } from '../../util/collections.js';
import { clusteredShare, type Rate } from '../../util/statistics/intervals.js';

export interface Scored {
  /** Cases of one group, usually a PR, are not independent. */
  group: string;
  expect: boolean | string;
  predicted: boolean | string;
}

/** A figure with its 95% interval. All are null where there is no data. */
export type Estimate = Pick<Rate, 'value' | 'low' | 'high'>;

export interface ClassMetrics {
  precision: Rate;
  recall: Rate;
  f1: Estimate;
}

/** A yes-or-no task also has the precision, recall and F1 of "yes" at the top. */
export interface Metrics extends Partial<ClassMetrics> {
  cases: number;
  accuracy: Rate;
  balanced_accuracy: Estimate;
  macro_f1: Estimate;
  classes: Record<string, ClassMetrics>;
}

export function metricsOf(cases: Scored[]): Metrics {
  const isYesOrNo = cases.every(({ expect }) => typeof expect === 'boolean');
  const labels = unique(cases.flatMap(({ expect, predicted }) => [expect, predicted])).sort();
  const classes = labels.map((label) => classMetrics(cases, label));
  return {
    cases: cases.length,
    ...(isYesOrNo ? classMetrics(cases, true) : {}),
    accuracy: shareRight(cases),
    balanced_accuracy: meanOf(classes.map(({ recall }) => recall)),
    macro_f1: meanOf(classes.map(({ f1 }) => f1)),
    classes: Object.fromEntries(labels.map((label, index) => [label, classes[index]])),
  };
}

function classMetrics(cases: Scored[], label: boolean | string): ClassMetrics {
  // F1 rises with the share that is right of the cases where either side gave this label, so it
  // takes that share's interval. Unlike a bootstrap's, it does not collapse at a perfect score.
  const overlap = shareRight(cases.filter((each) => [each.expect, each.predicted].includes(label)));
  const asF1 = (share: number | null) => (share === null ? null : (2 * share) / (1 + share));
  return {
    precision: shareRight(cases.filter(({ predicted }) => predicted === label)),
    recall: shareRight(cases.filter(({ expect }) => expect === label)),
    f1: { value: asF1(overlap.value), low: asF1(overlap.low), high: asF1(overlap.high) },
  };
}

function shareRight(cases: Scored[]): Rate {
  return clusteredShare(
    [...groupBy(cases, ({ group }) => group).values()].map((group) => ({
      hits: group.filter(({ expect, predicted }) => expect === predicted).length,
      size: group.length,
    })),
  );
}

/** The mean of the bounds errs wide, which is safe however the classes' errors are related. */
function meanOf(estimates: Estimate[]): Estimate {
  const mean = (key: keyof Estimate): number | null => {
    const known = estimates.flatMap((estimate) => estimate[key] ?? []);
    return known.length > 0 ? sum(known) / known.length : null;
  };
  return { value: mean('value'), low: mean('low'), high: mean('high') };
}
