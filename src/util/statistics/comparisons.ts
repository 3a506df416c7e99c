import jStat from 'jstat';
import { sum } from '../collections.js';
import { type ClusterCounts, exactInterval, type Interval } from './intervals.js';

export interface Test {
  /** Two-sided. */
  p: number;
  /** What `p` would be if every event had fallen on one side. */
  least: number;
}

export interface RateTest extends Test {
  /** The 95% interval of the second mean over the first. */
  ratio: Interval;
}

const NO_EVIDENCE = { p: 1, least: 1 };

/**
 * Whether two groups of counts, one count per cluster, have the same mean. It is the conditional
 * binomial test for two rates, with the events scaled down by their overdispersion, which gives
 * it the mean and variance of the permutation test.
 */
export function twoRateTest(first: readonly number[], second: readonly number[]): RateTest {
  const all = [...first, ...second];
  const events = sum(all);
  if (events === 0 || first.length === 0 || second.length === 0) {
    return { ...NO_EVIDENCE, ratio: { low: 0, high: Number.POSITIVE_INFINITY } };
  }
  const mean = events / all.length;
  const variance = sum(all.map((count) => (count - mean) ** 2)) / (all.length - 1);
  const dispersion = Math.max(1, variance / mean);
  const [hits, trials] = [sum(second) / dispersion, events / dispersion];
  const { low, high } = exactInterval(hits, trials);
  const ratioAt = (part: number) => (part / (1 - part)) * (first.length / second.length);
  return {
    ...binomialTest(hits, trials, second.length / all.length),
    ratio: { low: ratioAt(low), high: ratioAt(high) },
  };
}

/**
 * Whether two groups of clusters have the same share of hits. It is the same conditional test, on
 * the rarer outcome, with the events scaled down by how alike the items of a cluster are.
 */
export function twoShareTest(
  first: readonly ClusterCounts[],
  second: readonly ClusterCounts[],
): RateTest {
  const hitsOf = (some: readonly ClusterCounts[]) => sum(some.map(({ hits }) => hits));
  const sizeOf = (some: readonly ClusterCounts[]) => sum(some.map(({ size }) => size));
  const all = [...first, ...second];
  const [hits, size] = [hitsOf(all), sizeOf(all)];
  if (hits === 0 || first.length === 0 || second.length === 0) return twoRateTest([], []);
  const [pooled, part] = [hits / size, sizeOf(second) / size];
  const spreadOf = (some: readonly ClusterCounts[]) =>
    sum(some.map((one) => (one.hits - pooled * one.size) ** 2));
  // Of the second group's hits. One group's clusters may be the larger, so the greater is taken.
  const variance = Math.max(
    part * (1 - part) * spreadOf(all),
    part ** 2 * spreadOf(first) + (1 - part) ** 2 * spreadOf(second),
    part * (1 - part) * size * pooled * (1 - pooled),
  );
  const scaledTo = (events: number) =>
    variance === 0 ? 1 : variance / (events * part * (1 - part));
  const [rare, rareInSecond] =
    pooled <= 0.5 ? [hits, hitsOf(second)] : [size - hits, sizeOf(second) - hitsOf(second)];
  const { low, high } = exactInterval(hitsOf(second) / scaledTo(hits), hits / scaledTo(hits));
  const ratioAt = (share: number) => (share / (1 - share)) * ((1 - part) / part);
  return {
    ...(rare === 0
      ? NO_EVIDENCE
      : binomialTest(rareInSecond / scaledTo(rare), rare / scaledTo(rare), part)),
    ratio: { low: ratioAt(low), high: ratioAt(high) },
  };
}

/** Whether differences, one per cluster, lean to one side: a sign test scaled in the same way. */
export function pairedTest(differences: readonly number[]): Test {
  const events = sum(differences.map(Math.abs));
  if (events === 0) return NO_EVIDENCE;
  const dispersion = sum(differences.map((difference) => difference ** 2)) / events;
  const ahead = sum(differences.filter((difference) => difference > 0));
  return binomialTest(ahead / dispersion, events / dispersion, 0.5);
}

/**
 * Tells which tests to believe, so that the chance of believing any false one is at most `alpha`.
 * Bonferroni's rule, but tests with too few events to pass take no share (Tarone, 1990).
 */
export function significantAmong(tests: readonly Test[], alpha: number): (test: Test) => boolean {
  let shares = 1;
  while (tests.filter(({ least }) => least <= alpha / shares).length > shares) shares += 1;
  return ({ p }) => p <= alpha / shares;
}

function binomialTest(hits: number, trials: number, chance: number): Test {
  const atLeast = (count: number, of: number) =>
    count <= 0 ? 1 : jStat.ibeta(of, count, trials - count + 1);
  const tail = Math.min(atLeast(hits, chance), atLeast(trials - hits, 1 - chance));
  const least = 2 * Math.min(chance, 1 - chance) ** trials;
  return { p: Math.min(1, 2 * tail), least: Math.min(1, least) };
}
