import { describe, expect, it } from 'vitest';
import { changedCases, isFlood, scoreArm } from '../../src/replay/score.js';
import { decide, signFlipTest } from '../../src/replay/verdict.js';
import { FLOODING, HELPED, USUAL, verdictShares } from './simulation.js';

/**
 * One PR. Each letter of `cases` is a case: `c` is a catch, and any other a miss. A run is the
 * letters that it raised, with a `+` for each other finding.
 */
function trial(cases, control, candidate, addedLines = 100) {
  const run = (text) => ({
    findings: text.length,
    addedLines,
    raised: new Map([...text.replaceAll('+', '')].map((id) => [id, { message: id }])),
  });
  return {
    cases: [...cases].map((id) => ({ id, kind: id === 'c' ? 'catch' : 'miss', finding: {} })),
    control: [control].flat().map(run),
    candidate: [candidate].flat().map(run),
  };
}
const times = (count, ...args) => Array.from({ length: count }, () => trial(...args));
const pulls = (...lists) => lists.flat().map((each, at) => ({ ...each, pr: `#${at}` }));

it.each([
  [[], 1],
  [[1, 1, 1, 1, 1], 2 / 32],
  [[3, 1, 1, 1, 1, 1, 0], 2 / 64],
  [[-1, -1, -1, -1, -1, -1, -1, 1], (2 * 9) / 256],
  [[2, 1, -1], 6 / 8],
])('gives %j the exact p-value %d', (differences, p) => expect(signFlipTest(differences)).toBe(p));

it.each([
  ['six PRs gain', [times(6, 'm', '', 'm')], 'better', 'raises-more'],
  ['five PRs gain', [times(5, 'm', '', 'm')], 'too-few-to-tell', 'few-prs'],
  [
    'one PR gains nine',
    [trial('mnopqrstu', '', 'mnopqrstu'), times(9, 'm', '', '')],
    'too-few-to-tell',
    'could-be-chance',
  ],
  ['six PRs lose', [times(6, 'c', 'c', '')], 'worse', 'raises-less'],
  [
    'gains cost every catch',
    [times(20, 'm', '', 'm'), times(6, 'c', 'c', '')],
    'worse',
    'loses-catches',
  ],
  ['nothing moves', [times(8, 'mc', 'c+', 'c+')], 'no-change', 'alike'],
  ['a gain brings one more comment', [times(8, 'm', '+', 'm++')], 'better', 'raises-more'],
  ['a gain brings three more', [times(8, 'm', '+', 'm++++')], 'worse', 'noise'],
  [
    'a gain drowns one PR',
    [times(8, 'm', '', 'm'), trial('', '', '+'.repeat(40))],
    'too-few-to-tell',
    'doubtful-noise',
  ],
  ['each line of two is flagged', [times(8, 'm', '', 'm+', 2)], 'worse', 'noise'],
  [
    'the only line is rightly flagged',
    [times(8, 'm', '', 'm', 1), times(2, '', '', '', 1)],
    'better',
    'raises-more',
  ],
  [
    'the only line is always flagged',
    [times(8, 'm', '', 'm', 1), times(2, '', '', '+', 1)],
    'too-few-to-tell',
    'doubtful-noise',
  ],
  [
    'both arms flag every line',
    [times(8, 'm', '++++', 'm+++', 4)],
    'too-few-to-tell',
    'doubtful-noise',
  ],
])('decides when %s', (_, lists, verdict, reason) => {
  expect(decide(pulls(...lists), true)).toMatchObject({ verdict, reason });
});

it('counts the commits of one PR as one PR', () => {
  const trials = times(10, 'm', '', 'm').map((each) => ({ ...each, pr: '#1' }));
  expect(decide(trials, true)).toMatchObject({ verdict: 'too-few-to-tell', p: 1 });
});

it('counts a case that most repeats raised, and averages findings within each PR first', () => {
  const trials = [
    { ...trial('mn', ['m', '', ''], ['mn', 'm', '+++']), pr: '#1' },
    { ...trial('c', ['c', 'c', ''], ['c', '', '++']), pr: '#1' },
    { ...trial('', ['', '', ''], ['+', '+', '+']), pr: '#2' },
  ];
  expect(scoreArm(trials, 'control')).toEqual({ caught: 0, of: 2, kept: 1, findings_per_pr: 0.25 });
  expect(scoreArm(trials, 'candidate')).toEqual({
    caught: 1,
    of: 2,
    kept: 0,
    findings_per_pr: 1.25,
  });
  expect(changedCases(trials)).toMatchObject({ gained: [{ id: 'm' }], lost: [{ id: 'c' }] });
  expect(scoreArm([], 'candidate').findings_per_pr).toBeNull();
});

it.each([
  [9, 1, false],
  [10, 14, true],
  [10, 15, false],
  [51, 5000, true],
])('takes %i findings on %i added lines for a flood: %s', (findings, lines, expected) => {
  expect(isFlood(findings, lines)).toBe(expected);
});

it('takes no review for a flood that only repeats many past findings', () => {
  expect([isFlood(60, 5000, 60), isFlood(111, 5000, 60)]).toEqual([false, true]);
});

describe.each([
  [14, 1],
  [40, 3],
])('in simulated replays of %i PRs with %i repeats', (prs, repeats) => {
  const shares = (more) => verdictShares({ prs, repeats, rounds: 300, ...more });

  it('seldom sees a change where there is none', () => {
    const { better, worse } = shares({ candidate: USUAL });
    expect(better + worse).toBeLessThan(0.07);
  });

  it('sees a real gain far more often', () => {
    expect(shares({ candidate: HELPED }).better).toBeGreaterThan(0.2);
  });

  it.each([3, 300])('never calls a flood better, on diffs of up to %i lines', (longestDiff) => {
    expect(shares({ candidate: FLOODING, longestDiff, rounds: 100 }).better).toBe(0);
  });
});
