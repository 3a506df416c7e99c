import jStat from 'jstat';
import { sum } from '../collections.js';

export interface Interval {
  low: number;
  high: number;
}

/** `count` in `of`, with its interval. All but the counts are null for 0 of 0: that is no data. */
export interface Rate {
  count: number;
  of: number;
  value: number | null;
  low: number | null;
  high: number | null;
}

/** `hits` of the `size` items that belong together, such as the findings of one PR. */
export interface ClusterCounts {
  hits: number;
  size: number;
}

export const ALPHA = 0.05;
/** How large a cluster is allowed for even where no event has been seen. */
const SMALLEST_UNSEEN_CLUSTER = 3;
const FEWEST_CLUSTERS = 10;

/** A share of independent items, with its exact (Clopper-Pearson) 95% interval. */
export function share(count: number, of: number): Rate {
  return of === 0 ? noData() : { count, of, value: count / of, ...exactInterval(count, of) };
}

/** The exact one-sided 95% upper bound on a share. */
export function upperBound(count: number, of: number): number {
  return exactInterval(count, of, 2 * ALPHA).high;
}

/** The exact one-sided 95% lower bound on a share. */
export function lowerBound(count: number, of: number): number {
  return exactInterval(count, of, 2 * ALPHA).low;
}

/**
 * A share of items that come in clusters: the exact interval at the effective sample size, after
 * Korn and Graubard (1998).
 */
export function clusteredShare(clusters: Iterable<ClusterCounts>): Rate {
  const filled = [...clusters].filter(({ size }) => size > 0);
  if (filled.length === 0) return noData();
  const count = sum(filled.map(({ hits }) => hits));
  const of = sum(filled.map(({ size }) => size));
  const value = count / of;
  const size = effectiveSize(filled, value, of);
  return { count, of, value, ...exactInterval(value * size, size) };
}

/**
 * The mean of one count per cluster, such as gaps per PR. The gamma interval of Fay and Feuer
 * (1997) stays above zero and leans upwards, as such counts do. `typicalSize` is how many events
 * tend to come in one cluster, where related counts tell that.
 */
export function meanCount(counts: readonly number[], typicalSize?: number): Rate {
  const of = counts.length;
  if (of === 0) return noData();
  const count = sum(counts);
  const squares = sum(counts.map((each) => each ** 2));
  // The variance of the total, never below that of independent (Poisson) events.
  const variance = Math.max(count, of > 1 ? (of * squares - count ** 2) / (of - 1) : squares);
  const unseenSize = unseenClusterSize(counts, typicalSize);
  const low = count === 0 ? 0 : gammaQuantile(ALPHA / 2, count, variance);
  const high = gammaQuantile(1 - ALPHA / 2, count + unseenSize, variance + unseenSize ** 2);
  return { count, of, value: count / of, low: low / of, high: high / of };
}

/** The median, between the two values that hold it with 95% confidence. That takes six values. */
export function medianOf(values: readonly number[]): Omit<Rate, 'count'> {
  const sorted = values.toSorted((a, b) => a - b);
  const of = sorted.length;
  if (of === 0) return { of, value: null, low: null, high: null };
  const middle = (of - 1) / 2;
  // The chance that at most `rank` of the values fall under the true median.
  const chanceUnder = (rank: number) => jStat.ibeta(0.5, of - rank, rank + 1);
  let rank = Math.floor(middle);
  while (rank >= 0 && chanceUnder(rank) > ALPHA / 2) rank -= 1;
  return {
    of,
    value: (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2,
    low: sorted[rank] ?? null,
    high: sorted[of - 1 - rank] ?? null,
  };
}

/** The size of the cluster that a typical event is in, if there are enough clusters to tell. */
export function typicalClusterSize(counts: readonly number[]): number | undefined {
  const filled = counts.filter((count) => count > 0);
  if (filled.length < FEWEST_CLUSTERS) return undefined;
  return sum(filled.map((count) => count ** 2)) / sum(filled);
}

/** Allows for one more cluster, such as a PR with 20 gaps, that a small sample happens to lack. */
function unseenClusterSize(counts: readonly number[], typicalSize?: number): number {
  const filled = counts.filter((count) => count > 0);
  const largest = filled.reduce((most, count) => Math.max(most, count), 0);
  if (typicalSize !== undefined) return typicalSize + Math.max(typicalSize, largest);
  return SMALLEST_UNSEEN_CLUSTER + largest * (1 + 2 / (filled.length + 1));
}

function noData(): Rate {
  return { count: 0, of: 0, value: null, low: null, high: null };
}

/** Clopper and Pearson's interval. The counts need not be whole. */
export function exactInterval(count: number, of: number, alpha = ALPHA): Interval {
  return {
    low: count <= 0 ? 0 : jStat.beta.inv(alpha / 2, count, of - count + 1),
    high: count >= of ? 1 : jStat.beta.inv(1 - alpha / 2, count + 1, of - count),
  };
}

/** How many independent items would say as much as these clusters do. */
function effectiveSize(clusters: ClusterCounts[], value: number, items: number): number {
  const ifAllMoveTogether = items ** 2 / sum(clusters.map(({ size }) => size ** 2));
  // Only clusters with the rarer outcome show how alike a cluster's items are.
  const informative = Math.min(
    clusters.filter(({ hits }) => hits > 0).length,
    clusters.filter(({ hits, size }) => hits < size).length,
  );
  if (informative < 2) return ifAllMoveTogether;
  const spread = sum(clusters.map(({ hits, size }) => (hits - value * size) ** 2));
  // The spread is too small whenever no large cluster happened to have the rarer outcome.
  const unseen = ((items / ifAllMoveTogether) * (1 - 2 * value)) ** 2 / 2;
  const variance = ((spread * clusters.length) / (clusters.length - 1) + unseen) / items ** 2;
  const doubt = (1.96 / jStat.studentt.inv(1 - ALPHA / 2, informative - 1)) ** 2;
  const measured = Math.min(items, (value * (1 - value)) / variance);
  return Math.max(measured * doubt, Math.min(measured, ifAllMoveTogether));
}

export function gammaQuantile(probability: number, mean: number, variance: number): number {
  return jStat.gamma.inv(probability, mean ** 2 / variance, variance / mean);
}
