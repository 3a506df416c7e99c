// Prediction-powered inference (Angelopoulos and others, 2023), with the power tuning of PPI++.
// Every unit has a cheap, predicted count, and a random sample of units has the true one too.

import { sum } from '../collections.js';
import { ALPHA, gammaQuantile, type Interval, meanCount, typicalClusterSize } from './intervals.js';

/** A unit's count, or null if the unit does not belong in the mean. */
export type Count = number | null;

export interface CheckedCount {
  predicted: Count;
  actual: Count;
}

export interface CorrectedMean extends Interval {
  value: number;
  /** The width that the interval is likely to have once that many units are checked. */
  widthWith(checked: number): number;
}

interface Margins {
  down: number;
  up: number;
}

/** The fit starts from trusting the predictions, as firmly as this many units would. */
const PRIOR_UNITS = 3;
/** Predictions that find half of what is there deserve twice the weight. */
const MOST_WEIGHT = 2;
/** How large an error is allowed for even where the predictions were never seen to be wrong. */
const SMALLEST_UNSEEN_ERROR = 1.5;

/** What related counts tell of how these bunch, where they are too few to show it themselves. */
export interface Bunching {
  /** As for `meanCount`. */
  typicalSize?: number | undefined;
  /** Counts that these are a part of, such as each PR's comments where these are its gaps. */
  wholes?: readonly number[];
}

/**
 * The mean of the true counts, with a 95% interval that holds both for these very units and for
 * the long run that they are drawn from. Null if the sample is too small to say anything.
 */
export function correctedMean(
  checked: readonly CheckedCount[],
  unchecked: readonly Count[],
  { typicalSize, wholes }: Bunching = {},
): CorrectedMean | null {
  const known = checked.flatMap(({ actual }) => actual ?? []);
  if (known.length === 0 || (checked.length < 2 && unchecked.length > 0)) return null;
  const units = checked.length + unchecked.length;
  const { value, errors, members, filledIn } = fit(checked, unchecked);

  const chance = marginsOf([...known, ...filledIn], typicalSize);
  const usual = typicalClusterSize(wholes ?? [...known, ...filledIn]) ?? 0;
  const unseen = Math.max(SMALLEST_UNSEEN_ERROR, Math.sqrt(usual), usual / 3);
  // What was seen in the sample is there, whatever the other units hold.
  const floor = (known.length * (meanCount(known, typicalSize).low ?? 0)) / members;

  function intervalWith(size: number): Interval {
    const error = errorMargins(errors, size, unseen);
    // 1 - share is the usual finite-population correction. The 1 + share adds the spread of the
    // unchecked units about their predictions, which `chance` lacks.
    const part = Math.sqrt(1 - (size / units) ** 2);
    return {
      low: Math.max(floor, value - Math.hypot(chance.down, part * error.down)),
      high: value + Math.hypot(chance.up, part * error.up),
    };
  }
  return {
    value,
    ...intervalWith(checked.length),
    widthWith(size) {
      const { low, high } = intervalWith(size);
      return high - low;
    },
  };
}

/** Sums over checked units, from which one is taken out at a time. */
interface Sums {
  units: number;
  predicted: number;
  actual: number;
  squares: number;
  products: number;
  /** How many more of them belong in the mean than were predicted to. */
  joined: number;
}

const NO_SUMS: Sums = { units: 0, predicted: 0, actual: 0, squares: 0, products: 0, joined: 0 };

function withUnit(sums: Sums, unit: CheckedCount, times: 1 | -1): Sums {
  const [predicted, actual] = [unit.predicted ?? 0, unit.actual ?? 0];
  const joined = Number(unit.actual !== null) - Number(unit.predicted !== null);
  return {
    units: sums.units + times,
    predicted: sums.predicted + times * predicted,
    actual: sums.actual + times * actual,
    squares: sums.squares + times * predicted ** 2,
    products: sums.products + times * predicted * actual,
    joined: sums.joined + times * joined,
  };
}

/**
 * The estimate, and how far each checked unit moves it. Those errors come from leaving the unit
 * out (the jackknife), so they also cover the tuning of the weight and the doubt about who belongs.
 */
function fit(checked: readonly CheckedCount[], unchecked: readonly Count[]) {
  const all = [...checked.map(({ predicted }) => predicted), ...unchecked];
  const total = sum(all.map(Number));
  const mean = total / all.length;
  const prior = (PRIOR_UNITS * sum(all.map((count) => (Number(count) - mean) ** 2))) / all.length;
  const predictedMembers = all.filter((count) => count !== null).length;
  const knownMembers = checked.filter(({ actual }) => actual !== null).length;

  function estimate({ units, predicted, actual, squares, products, joined }: Sums) {
    const slope =
      (products - (predicted * actual) / units + prior) /
      (squares - predicted ** 2 / units + prior);
    const weight = prior === 0 ? 0 : Math.min(MOST_WEIGHT, Math.max(0, slope));
    const offset = (actual - weight * predicted) / units;
    const members = Math.max(knownMembers, predictedMembers + (all.length * joined) / units);
    const elsewhere = (all.length - units) * offset + weight * (total - predicted);
    return { weight, offset, members, value: (actual + elsewhere) / members };
  }

  const sums = checked.reduce<Sums>((some, unit) => withUnit(some, unit, 1), NO_SUMS);
  const { weight, offset, members, value } = estimate(sums);
  const others = checked.length - 1;
  return {
    value: Math.max(value, sums.actual / members),
    members,
    errors: checked.map(
      (unit) => others && others * (value - estimate(withUnit(sums, unit, -1)).value),
    ),
    filledIn: unchecked.flatMap((count) =>
      count === null ? [] : Math.max(0, offset + weight * count),
    ),
  };
}

/** How far the mean of these counts may be from their long-run mean. */
function marginsOf(counts: number[], typicalSize: number | undefined): Margins {
  const { value, low, high } = meanCount(counts, typicalSize);
  return { down: Number(value) - Number(low), up: Number(high) - Number(value) };
}

/**
 * How far the mean of `size` such errors may be off. Errors are skewed and often all zero, so those
 * of each sign get a gamma interval that allows for one more, and the two are then combined.
 */
function errorMargins(errors: number[], size: number, unseen: number): Margins {
  const [over, under] = [1, -1].map((sign): Margins => {
    const own = errors.map((error) => Math.max(0, sign * error));
    const total = (sum(own) * size) / errors.length;
    const variance = (sum(own.map((error) => error ** 2)) * size) / errors.length;
    const next = own.reduce((most, error) => Math.max(most, error), unseen);
    return {
      down: total < 1e-9 ? 0 : total - gammaQuantile(ALPHA / 2, total, variance),
      up: gammaQuantile(1 - ALPHA / 2, total + next, variance + next ** 2) - total,
    };
  }) as [Margins, Margins];
  return {
    down: Math.hypot(over.down, under.up) / size,
    up: Math.hypot(over.up, under.down) / size,
  };
}
