import { expect, it } from 'vitest';
import {
  pairedTest,
  significantAmong,
  twoRateTest,
} from '../../../src/util/statistics/comparisons.js';

const repeat = (count, value) => Array(count).fill(value);

it('is the exact binomial test when events do not bunch', () => {
  expect(twoRateTest([...repeat(8, 1), ...repeat(92, 0)], repeat(100, 0)).p).toBeCloseTo(
    2 / 2 ** 8,
    6,
  );
  expect(pairedTest([...repeat(9, 1), -1, 0, 0]).p).toBeCloseTo((2 * 11) / 2 ** 10, 6);
});

it('takes one huge cluster as one piece of evidence', () => {
  expect(twoRateTest([80, ...repeat(49, 0)], repeat(50, 0)).p).toBeGreaterThan(0.9);
  expect(pairedTest([80, 0, 0]).p).toBeCloseTo(1);
});

it('allows for groups of different sizes', () => {
  const { p, ratio } = twoRateTest(repeat(400, 1), repeat(100, 1));
  expect(p).toBeGreaterThan(0.9);
  expect(ratio.low).toBeCloseTo(0.8, 1);
  expect(ratio.high).toBeCloseTo(1.25, 1);
});

it('finds no evidence in no events or an empty group', () => {
  expect([twoRateTest([0], [0]).p, twoRateTest([], [9]).p, pairedTest([0]).p]).toEqual([1, 1, 1]);
});

it('shares the risk only among the tests that could pass', () => {
  const test = { p: 0.02, least: 0.001 };
  expect(significantAmong([test, ...repeat(20, { p: 1, least: 0.5 })], 0.05)(test)).toBe(true);
  expect(significantAmong([test, ...repeat(2, { p: 1, least: 0.001 })], 0.05)(test)).toBe(false);
});
