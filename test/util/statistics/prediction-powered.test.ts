import { expect, it } from 'vitest';
import { meanCount } from '../../../src/util/statistics/intervals.js';
import { correctedMean } from '../../../src/util/statistics/prediction-powered.js';
import { times } from '../../mine/invented.js';

const pairs = (predictions, actualOf) =>
  predictions.map((predicted, place) => ({ predicted, actual: actualOf(predicted, place) }));
const cycle = (count, values) => times(count, (index) => values[index % values.length]);
const widthOf = ({ low, high }) => high - low;

it('takes a steady error off every prediction', () => {
  const checked = pairs(cycle(20, [1, 3]), (predicted) => predicted - 1);
  // The predictions average (20 × 2 + 80 × 4) / 100 = 3.6.
  expect(correctedMean(checked, cycle(80, [3, 5])).value).toBeCloseTo(2.6);
});

it('learns to ignore predictions that tell nothing, and to scale up those that find half', () => {
  const [predictions, rest] = [cycle(400, [0, 0, 2, 2]), cycle(400, [2])];
  const useless = pairs(predictions, (_, place) => place % 2);
  expect(correctedMean(useless, rest).value).toBeCloseTo(0.5, 1);
  const half = pairs(predictions, (predicted) => 2 * predicted);
  expect(correctedMean(half, rest).value).toBeCloseTo(3, 1);
});

it('is the plain mean and its interval when every unit is checked', () => {
  const actual = [0, 0, 1, 7, null, 2, 0, null, 3];
  const checked = pairs([4, null, 0, 1, 2, 2, 9, null, null], (_, place) => actual[place]);
  const { value, low, high } = meanCount([0, 0, 1, 7, 2, 0, 3]);
  expect(correctedMean(checked, [])).toMatchObject({
    value,
    low: expect.closeTo(low, 9),
    high: expect.closeTo(high, 9),
  });
});

it('allows for errors that a sample happens not to show', () => {
  const { value, low, high } = correctedMean(
    pairs(cycle(20, [1]), () => 1),
    cycle(100_000, [1]),
  );
  // If 14% of the units were off by one, 1 sample in 20 would still show none.
  expect([value, low < 0.86, high > 1.14]).toEqual([1, true, true]);
});

it('corrects who belongs in the mean', () => {
  const checked = pairs(cycle(20, [2, 2, 2, 1]), (predicted) => (predicted === 1 ? null : 2));
  expect(correctedMean(checked, cycle(80, [2, 2, 2, 1])).value).toBeCloseTo(2);
});

it('never gives less than the sample has shown', () => {
  const checked = pairs(cycle(20, [5]), (_, place) => Number(place === 0));
  const { value, low } = correctedMean(checked, cycle(80, [0]));
  expect(value).toBeGreaterThanOrEqual(1 / 100);
  expect(low).toBeGreaterThan(0);
  expect(low).toBeLessThan(1 / 100);
});

it('foretells the width of a larger sample', () => {
  const all = pairs(cycle(2000, [0, 1, 4, 2, 0]), (predicted, place) => predicted + (place % 4));
  const from = (size) =>
    correctedMean(
      all.slice(0, size),
      all.slice(size).map(({ predicted }) => predicted),
    );
  expect(from(40).widthWith(160) / widthOf(from(160))).toBeCloseTo(1, 1);
});

it('says nothing from no unit, or from one that stands for others', () => {
  expect(correctedMean([], [1, 2])).toBeNull();
  expect(correctedMean([{ predicted: 1, actual: 1 }], [2])).toBeNull();
  expect(
    correctedMean(
      pairs([1, 1], () => null),
      [2],
    ),
  ).toBeNull();
});
