import { describe, expect, it } from 'vitest';
import { mine } from '../../src/mine/mine.js';
import { audit, figuresOf, gaps, inputOf, ran, taxonomyOf, times, topic } from './invented.js';

const FEBRUARY = { closed_at: '2026-02-10T09:00:00Z' };

function pulls(count, gapsEach, fields = {}) {
  return times(count, () => audit({ gaps: gaps(gapsEach), ...fields }));
}

const baselineOf = (earlier, later, options = {}) =>
  figuresOf(later, { earlier, ...options }).trend.baseline;

it.each([
  ['shrinking', pulls(30, 2), pulls(30, 0)],
  ['growing', pulls(30, 1), pulls(30, 3)],
  ['steady', pulls(100, 1), pulls(100, 1)],
  ['too-few-to-tell', pulls(10, 1), pulls(10, 1)],
  ['too-few-to-tell', pulls(40, 0), pulls(3, 9)],
  ['too-few-to-tell', pulls(40, 0), [...pulls(39, 0), ...pulls(1, 60)]],
  ['too-few-to-tell', [], pulls(40, 1)],
])('calls case %# %s', (direction, earlier, later) => {
  expect(baselineOf(earlier, later)).toMatchObject({
    overall: { direction },
    topics: [{ id: 'tests', direction }],
  });
});

it('has no trend without a baseline', () => {
  expect(figuresOf(pulls(30, 1)).trend.baseline).toBeNull();
});

it('counts a PR that is in both periods only in the later', () => {
  const later = pulls(6, 1);
  expect(baselineOf([...pulls(7, 1), ...later], later).overall.before.of).toBe(7);
});

describe('a trend is flagged', () => {
  it.each([
    [[], {}],
    [['judge'], { judge: { name: 'invented', model: null, version: '2' } }],
    [['repository-mix'], { repo: 'acme/till' }],
    [['bot-mix'], { by_agent: { beta: ran() } }],
  ])('with %j', (caveats, change) => {
    expect(baselineOf(pulls(10, 1), [...pulls(5, 1), ...pulls(5, 1, change)]).caveats).toEqual(
      caveats,
    );
  });

  it('when the baseline was placed in another taxonomy', () => {
    const taxonomy = { ...taxonomyOf(topic('tests')), digest: 'digest-0' };
    const { baseline } = inputOf([], { earlier: pulls(5, 1), taxonomy });
    expect(mine(inputOf(pulls(5, 1), { baseline })).trend.baseline.caveats).toEqual(['taxonomy']);
  });

  it('when audits are missing', () => {
    const counts = { closed: 9, sampled: 9, reused: 0 };
    expect(baselineOf(pulls(5, 1), pulls(5, 1), { counts }).caveats).toEqual(['incomplete']);
  });
});

it("splits both periods at a fix's date, whose day counts as after", () => {
  const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-15' }));
  const later = [...pulls(5, 1), ...pulls(20, 0, { closed_at: '2026-03-15T00:00:00Z' })];
  expect(figuresOf(later, { earlier: pulls(10, 1, FEBRUARY), taxonomy }).trend.fixes).toMatchObject(
    [
      {
        id: 'tests',
        before: { count: 15, of: 15 },
        after: { count: 0, of: 20 },
        direction: 'shrinking',
      },
    ],
  );
});

describe('the timeline', () => {
  it('runs by weeks from Monday, and keeps the empty ones', () => {
    const { timeline } = figuresOf(pulls(2, 3), { earlier: pulls(1, 1, FEBRUARY) }).trend;
    expect(timeline.unit).toBe('week');
    expect(
      timeline.points.map((point) => [point.start, point.baseline, point.gaps_per_pr.value]),
    ).toEqual([
      ['2026-02-09', true, 1],
      ['2026-02-16', false, null],
      ['2026-02-23', false, null],
      ['2026-03-02', false, null],
      ['2026-03-09', false, 3],
    ]);
  });

  it('takes a coarser unit where most points would hold too few PRs', () => {
    const on = (day) => pulls(3, 1, { closed_at: `2026-${day}T09:00:00Z` });
    const days = ['01-05', '01-20', '02-03', '02-18', '03-04', '03-19'];
    expect(figuresOf(days.flatMap(on)).trend.timeline.unit).toBe('month');
  });

  it.each([
    ['2026-03-05', 'day'],
    ['2025-08-01', 'month'],
    ['2024-01-31', 'quarter'],
    ['2015-06-01', 'year'],
  ])('from %s runs by the %s', (day, unit) => {
    const { timeline } = figuresOf([audit(), audit({ closed_at: `${day}T23:59:59Z` })]).trend;
    expect(timeline.unit).toBe(unit);
    expect([timeline.points[0], timeline.points.at(-1)]).toMatchObject(
      times(2, () => ({ gaps_per_pr: { of: 1 } })),
    );
  });
});
