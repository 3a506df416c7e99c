import { expect, it } from 'vitest';
import { headlines } from '../../src/report/render.js';
import { audit, botFinding, figuresOf, gaps, times } from './invented.js';

const on = (day, count, outcomes) =>
  times(count, () =>
    audit({
      closed_at: `2026-03-${day}T09:00:00Z`,
      gaps: gaps(1),
      novel_findings: outcomes.map((outcome) => botFinding('alpha', { outcome })),
    }),
  );
const noisy = on('05', 20, ['disputed', 'disputed', 'disputed', 'unknown', 'addressed']);
const quiet = on('20', 20, ['addressed', 'addressed']);
const changes = [{ date: '2026-03-15' }];

it("tells a change by a bot's own findings, before its gaps can", () => {
  const figures = figuresOf([...noisy, ...quiet], { changes });
  expect(figures.trend.changes).toMatchObject([
    {
      bot: 'alpha',
      findings_per_pr: { before: { value: 5 }, after: { value: 2 }, direction: 'shrinking' },
      accepted: {
        before: { count: 20, of: 100 },
        after: { count: 40, of: 40 },
        direction: 'growing',
      },
      rejected: { before: { value: 0.6 }, after: { value: 0 }, direction: 'shrinking' },
      gaps_per_pr: { before: { value: 1 }, after: { value: 1 }, direction: 'too-few-to-tell' },
    },
  ]);
  expect(headlines(figures).join()).toContain('alpha does better since the change of 2026-03-15.');
});

it('goes by when the bot reviewed, and leaves out a PR that it reviewed on both sides', () => {
  const [early, both, late] = quiet;
  const reviewed = (first, last) => ({
    reviews: {
      alpha: { first: `2026-03-${first}T09:00:00Z`, last: `2026-03-${last}T09:00:00Z`, waits: [] },
    },
  });
  const facts = new Map([
    [early.pr, reviewed(10, 14)],
    [both.pr, reviewed(14, 16)],
    [late.pr, reviewed(15, 15)],
  ]);
  const history = { facts, firstReviews: new Map(), reverts: [] };
  expect(figuresOf([early, both, late], { changes, history }).trend.changes).toMatchObject([
    { prs_spanning: 1, findings_per_pr: { before: { of: 1 }, after: { of: 1 } } },
  ]);
});

it("stops each side at the next change to the same bot, and passes over another bot's", () => {
  const several = [
    ...changes,
    { date: '2026-03-25', agent: 'alpha' },
    { date: '2026-03-02', agent: 'beta' },
  ];
  const { trend } = figuresOf([...noisy, ...quiet, ...on('27', 3, [])], { changes: several });
  const sides = trend.changes.map(({ changed_on, findings_per_pr: { before, after } }) => [
    changed_on,
    before.of,
    after.of,
  ]);
  expect(sides).toEqual([
    ['2026-03-25', 20, 3],
    ['2026-03-15', 20, 20],
  ]);
});

it('says that a side has no data', () => {
  expect(headlines(figuresOf(quiet, { changes })).join()).toContain('No data before the change');
});

it('passes over a listed change that is older than the report, unless it was asked for', () => {
  const daysOf = (change) =>
    figuresOf(quiet, { changes: [change] }).trend.changes.map(({ changed_on }) => changed_on);
  expect(daysOf({ date: '2025-06-01' })).toEqual([]);
  expect(daysOf({ date: '2026-03-29' })).toEqual([]);
  expect(daysOf({ date: '2025-06-01', isAskedFor: true })).toEqual(['2025-06-01']);
});

it('does not take the absence of the long PRs for a quieter bot', () => {
  // In both halves, 20 short PRs draw 1 finding each and 20 long ones draw 9.
  const half = (day) => [on(day, 20, ['unknown']), on(day, 20, Array(9).fill('unknown'))];
  const [short, long] = half('20');
  const reviews = {
    alpha: { first: '2026-03-10T09:00:00Z', last: '2026-03-19T09:00:00Z', waits: [] },
  };
  const facts = new Map(long.map(({ pr }) => [pr, { reviews }]));
  const history = { facts, firstReviews: new Map(), reverts: [] };
  const { trend } = figuresOf([...half('05').flat(), ...short, ...long], { changes, history });
  expect(trend.changes[0]).toMatchObject({
    prs_spanning: 20,
    findings_per_pr: { before: { value: 5 }, after: { value: 1 }, direction: 'too-few-to-tell' },
  });
});
