import { type RateTest, significantAmong, twoRateTest } from '../../util/statistics/comparisons.js';
import type { RateChange } from '../figures/trend.js';
import type { Counts } from '../gaps/topic-counts.js';

export interface TestedChange extends Pick<RateChange, 'before' | 'after'> {
  test: RateTest;
}

/** With fewer PRs on either side nothing is called, however wide the gap. */
export const FEWEST_PULLS = 5;
/** Steady means that a change by this factor, up or down, is ruled out. */
const STEADY_WITHIN = 1.5;

export function testChange(before: Counts, after: Counts): TestedChange {
  const isEnough = Math.min(before.rate.of, after.rate.of) >= FEWEST_PULLS;
  const test = isEnough ? twoRateTest(before.each, after.each) : twoRateTest([], []);
  return { before: before.rate, after: after.rate, test };
}

/** A change that is no more certain than a second way of measuring it. */
export function confirmedBy(change: TestedChange, check: TestedChange): TestedChange {
  const [own, other] = [change.test, check.test];
  const test = {
    p: isRise(change) === isRise(check) ? Math.max(own.p, other.p) : 1,
    least: Math.max(own.least, other.least),
    ratio: {
      low: Math.min(own.ratio.low, other.ratio.low),
      high: Math.max(own.ratio.high, other.ratio.high),
    },
  };
  return { ...change, test };
}

/** Gives each of a family of changes its direction, with a chance `alpha` of any false call. */
export function deciderFor(family: TestedChange[], alpha: number) {
  const isSignificant = significantAmong(
    family.map(({ test }) => test),
    alpha,
  );
  return <T extends TestedChange>(change: T) => {
    const { test, ...figures } = change;
    return { ...figures, direction: directionOf(change, isSignificant(test)) };
  };
}

function isRise({ before, after }: TestedChange): boolean {
  return (after.value ?? 0) > (before.value ?? 0);
}

function directionOf(change: TestedChange, isSignificant: boolean): RateChange['direction'] {
  if (isSignificant) return isRise(change) ? 'growing' : 'shrinking';
  const { low, high } = change.test.ratio;
  return low > 1 / STEADY_WITHIN && high < STEADY_WITHIN ? 'steady' : 'too-few-to-tell';
}
