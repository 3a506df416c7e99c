import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  clusteredShare,
  lowerBound,
  meanCount,
  share,
  upperBound,
} from '../../../src/util/statistics/intervals.js';

const width = ({ low, high }) => high - low;
const repeat = (count, value) => Array(count).fill(value);

/** The chance of at most `count` hits, summed term by term. */
function binomialTail(count, of, chance) {
  let term = (1 - chance) ** of;
  let total = term;
  for (let hits = 1; hits <= count; hits += 1) {
    term *= ((of - hits + 1) / hits) * (chance / (1 - chance));
    total += term;
  }
  return total;
}

it('has no figure for 0 of 0', () => {
  const nothing = { count: 0, of: 0, value: null, low: null, high: null };
  expect([share(0, 0), meanCount([]), clusteredShare([{ hits: 0, size: 0 }])]).toEqual(
    repeat(3, nothing),
  );
});

describe('a share', () => {
  it.each([
    [3, 8],
    [1, 200],
    [40, 100_000],
  ])('of %i in %i leaves 0.025 in each tail', (count, of) => {
    const { low, high } = share(count, of);
    expect(binomialTail(count, of, high)).toBeCloseTo(0.025, 5);
    expect(binomialTail(count - 1, of, low)).toBeCloseTo(0.975, 5);
  });

  it('takes 59 clean PRs to be bounded under 5%', () => {
    expect(upperBound(0, 58)).toBeGreaterThan(0.05);
    expect(upperBound(0, 59)).toBeLessThan(0.05);
    expect(lowerBound(59, 59)).toBeCloseTo(1 - upperBound(0, 59));
  });
});

describe('clusters', () => {
  it('say less about a share when their items move together', () => {
    const together = [...repeat(10, { hits: 10, size: 10 }), ...repeat(10, { hits: 0, size: 10 })];
    const mixed = repeat(20, { hits: 5, size: 10 });
    expect(clusteredShare(together)).toMatchObject({ count: 100, of: 200, value: 0.5 });
    expect(width(clusteredShare(together))).toBeGreaterThan(width(share(10, 20)));
    expect(width(clusteredShare(mixed))).toBeLessThan(0.2);
  });

  it('say less about a mean when one holds every event', () => {
    const [bunched, even] = [meanCount([40, ...repeat(39, 0)]), meanCount(repeat(40, 1))];
    expect([bunched.value, even.value]).toEqual([1, 1]);
    expect(bunched.low).toBeLessThan(0.1);
    expect(even.low).toBeGreaterThan(0.7);
  });

  it('always give a finite interval around the value', () => {
    const cluster = fc
      .tuple(fc.nat(50), fc.nat(50))
      .map(([hits, rest]) => ({ hits, size: hits + rest + 1 }));
    const holds = ({ low, value, high }) => 0 <= low && low <= value && value < high && high < 1e4;
    fc.assert(
      fc.property(
        fc.array(cluster, { minLength: 1 }),
        (clusters) =>
          holds(clusteredShare(clusters)) && holds(meanCount(clusters.map(({ hits }) => hits))),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
