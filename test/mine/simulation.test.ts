import { describe, expect, it } from 'vitest';
import {
  acceptanceCalls,
  coverage,
  falseWinners,
  longPullCalls,
  trendCalls,
  WORLDS,
} from './simulation.js';

describe.each(Object.entries(WORLDS))('in a world of %s', (_name, world) => {
  it.each([15, 60])('the intervals of %i PRs cover 93 times in 100 or more', (pulls) => {
    const covered = Object.values(coverage(world, pulls, 1000));
    expect(Math.min(...covered)).toBeGreaterThanOrEqual(0.93);
  });

  it.each([
    [50, 50],
    [90, 15],
  ])('at most 1 in 20 reports on %i and %i PRs calls any false trend', (earlier, later) => {
    expect(trendCalls(world, [earlier, later], 200)).toBeLessThanOrEqual(0.05);
  });

  it('does not take a change of volume for a change of acceptance', () => {
    expect(acceptanceCalls(world, 40, 100, 0.5)).toBeLessThanOrEqual(0.05);
  });

  it('at most 5% of reports put one of two equal bots ahead', () => {
    expect(falseWinners(world, 60, 600)).toBeLessThanOrEqual(0.05);
  });
});

it('does not take the loss of long PRs for a change in a bot', () => {
  expect(longPullCalls(WORLDS['no bunching'], 400, 40)).toBeLessThanOrEqual(0.05);
});

it('notices most real trends', () => {
  expect(trendCalls(WORLDS.typical, [80, 80], 100, 1 / 3)).toBeGreaterThan(0.8);
});
