import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parsePercent, samplePulls } from '../../src/pipeline/report/sample.js';

const pulls = (count, repo = 'acme/shop') =>
  Array.from({ length: count }, (_, index) => ({ repo, number: index + 1 }));
const numbers = (list) => list.map(({ number }) => number).sort((a, b) => a - b);

it.each([
  [178, 20, 36],
  [3, 1, 1],
  [1000, 1.1, 11],
  [100, 7, 7],
  [0, 50, 0],
])('of %i PRs, %d%% is %i', (count, percent, size) => {
  expect(samplePulls(pulls(count), percent)).toHaveLength(size);
});

it('is nested, and the same in any order or letter case', () => {
  const percent = fc.integer({ min: 1, max: 100 });
  const property = fc.property(fc.nat(80), percent, percent, (count, a, b) => {
    const smaller = numbers(samplePulls(pulls(count), Math.min(a, b)));
    const larger = numbers(samplePulls(pulls(count, 'Acme/Shop').reverse(), Math.max(a, b)));
    expect(larger).toEqual(expect.arrayContaining(smaller));
  });
  fc.assert(property, { seed: 3 });
});

it('draws evenly from early and late PRs', () => {
  const drawn = samplePulls(pulls(10_000), 20);
  for (let tenth = 0; tenth < 10; tenth++) {
    const inTenth = drawn.filter(({ number }) => Math.floor((number - 1) / 1000) === tenth);
    // 200 are expected, with a standard deviation of 12.
    expect(Math.abs(inTenth.length - 200)).toBeLessThan(40);
  }
});

it('reads a percentage as people write it', () => {
  expect(['20', ' 20% ', '.5', 100].map(parsePercent)).toEqual([20, 20, 0.5, 100]);
});

it.each(['0', '-5', '101', 'half', '', '1e1', '0x10', '20,5'])('refuses %j', (text) => {
  expect(() => parsePercent(text)).toThrow('is not a percentage');
});
