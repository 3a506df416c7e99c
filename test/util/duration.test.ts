import { expect, test } from 'vitest';
import { describeSeconds, parseSeconds } from '../../src/util/duration.js';

test.each([
  ['0', 0],
  [90, 90],
  ['1.5M', 90],
  [' 2 hours ', 7200],
])('%j is %i seconds', (text, seconds) => {
  expect(parseSeconds(text, '--wait')).toBe(seconds);
});

test.each(['', '-1', '5 months', '1e3'])('%j is no duration', (text) => {
  expect(() => parseSeconds(text, '--wait')).toThrow('--wait');
});

test.each([
  [0.2, '1s'],
  [725, '12m 5s'],
  [3780, '1h 3m'],
])('%d seconds read %s', (seconds, text) => {
  expect(describeSeconds(seconds)).toBe(text);
});
