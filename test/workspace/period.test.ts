import { expect, it } from 'vitest';
import {
  describePeriod,
  isInPeriod,
  parsePeriod,
  previousPeriod,
} from '../../src/workspace/period.js';

const now = new Date('2026-03-31T11:59:59.500Z');

it.each([
  [undefined, '2026-03-24T12:00:00Z'],
  ['2 weeks', '2026-03-17T12:00:00Z'],
  [' 14D ', '2026-03-17T12:00:00Z'],
  ['36 hours ago', '2026-03-30T00:00:00Z'],
  ['a month', '2026-02-28T12:00:00Z'],
  ['1y', '2025-03-31T12:00:00Z'],
  ['2026-03-01', '2026-03-01T00:00:00Z'],
  ['2026-03-01 09:30', '2026-03-01T09:30:00Z'],
  ['2026-03-01T09:30:00+02:00', '2026-03-01T07:30:00Z'],
])('reads --since %j', (since, start) => {
  expect(parsePeriod({ since }, now)).toEqual({ since: start, until: '2026-03-31T12:00:00Z' });
});

it('includes the whole day of a bare --until, and counts the default week back from it', () => {
  const period = parsePeriod({ until: '2026-03-07' }, now);
  expect(describePeriod(period)).toBe('2026-03-01 to 2026-03-07');
  expect(isInPeriod('2026-03-01T00:00:00Z', period)).toBe(true);
  expect(isInPeriod('2026-03-07T23:59:59Z', period)).toBe(true);
  expect(isInPeriod('2026-03-08T00:00:00Z', period)).toBe(false);
  expect(describePeriod(previousPeriod(period))).toBe('2026-02-22 to 2026-02-28');
});

it.each(['soon', '', '14', '-2d', '3m', '2026-02-30', '2026-03-01T25:00', '99999999 years'])(
  'refuses --since %j',
  (since) => {
    expect(() => parsePeriod({ since }, now)).toThrow(`--since "${since}" is not a period`);
  },
);

it('refuses an empty period', () => {
  expect(() => parsePeriod({ since: '2027-01-01' }, now)).toThrow('is in the future');
  expect(() => parsePeriod({ since: '1d', until: '2d' }, now)).toThrow('is not before --until');
});
