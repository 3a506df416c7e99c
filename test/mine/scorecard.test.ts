import { describe, expect, it } from 'vitest';
import { headlines, renderMarkdown } from '../../src/report/render.js';
import { medianOf } from '../../src/util/statistics/intervals.js';
import { audit, botFinding, figuresOf, gap, matched, ran, times } from './invented.js';

const own = (fields) => botFinding('alpha', fields);
const counts = (count, of) => expect.objectContaining({ count, of });

describe('one bot on two PRs', () => {
  const fixed = own({ outcome: 'addressed', severity: 'high', serious: true, text: 'Leaks.' });
  const bug = gap({ serious: true, lines_changed: true });
  const audits = [
    audit({
      gaps: [bug, gap({ lines_changed: false }), gap({ lines_changed: null })],
      novel_findings: [
        own({ outcome: 'endorsed', severity: 'low', lines_changed: true }),
        own({ outcome: 'disputed', severity: 'high', lines_changed: true }),
        own({ severity: 'low', lines_changed: true }),
        own({ severity: 'low', lines_changed: false }),
      ],
    }),
    audit({
      matched: [matched({ lines_changed: true })],
      novel_findings: [
        fixed,
        own({ lines_changed: null }),
        own({ lines_changed: false, has_reply: true }),
      ],
    }),
  ];
  const figures = figuresOf(audits);
  const [{ scorecard, ...bot }] = figures.bots;

  it('puts each finding in one share, and a dispute above a change of lines', () => {
    expect(scorecard).toMatchObject({
      findings_per_pr: { count: 8, of: 2, value: 4 },
      accepted: { count: 3, of: 8 },
      changed: { count: 1, of: 8 },
      rejected: { count: 1, of: 8 },
      ignored: { count: 1, of: 8 },
      unknown: { count: 2, of: 8 },
    });
    expect(scorecard.by_severity).toMatchObject([
      { severity: 'high', accepted: { count: 1, of: 2 }, rejected: { count: 1, of: 2 } },
      {
        severity: 'low',
        accepted: { count: 1 },
        changed: { count: 1 },
        ignored: { count: 1, of: 3 },
      },
      { severity: 'unknown', accepted: { count: 1, of: 3 } },
    ]);
    expect(figures.bot_findings.accepted_or_changed).toEqual(counts(4, 8));
  });

  it("sets its changed lines beside people's, and leaves out what is unknown", () => {
    expect(scorecard.lines_changed).toEqual(counts(2, 5));
    expect(scorecard.lines_changed_for_people).toEqual(counts(2, 3));
    expect(headlines(figures).join()).toContain(
      "follows 40% of the bot's findings, against 67% of people's",
    );
  });

  it('quotes its most serious catch first, and keeps serious misses apart', () => {
    expect(scorecard.best_catches.map(({ url }) => url)[0]).toBe(fixed.url);
    expect(scorecard.serious_misses.map(({ url }) => url)).toEqual([bug.url]);
    expect(scorecard.other_misses).toHaveLength(2);
    expect(bot.serious_gaps_per_pr).toEqual(counts(1, 2));
    expect(renderMarkdown(figures)).toMatch(/Its best catches:.*\s+- “Leaks\.”/);
  });
});

it('calls no finding ignored on a PR whose replies may be missing', () => {
  const partial = audit({ partial: true, novel_findings: [own({ lines_changed: false })] });
  expect(figuresOf([partial]).bots[0].scorecard).toMatchObject({
    ignored: { count: 0 },
    unknown: { count: 1 },
  });
});

it("does not count what came under a person's login as lost by dropping the bot", () => {
  const pasted = { under_person_login: true };
  const { if_dropped, scorecard } = figuresOf([
    audit({
      matched: [matched({ matches: [own(pasted)] })],
      novel_findings: [own({ outcome: 'addressed' }), own({ outcome: 'addressed', ...pasted })],
    }),
    audit({
      by_agent: { alpha: ran({ ...pasted, inconclusive_reason: 'silent-approval' }) },
      novel_findings: [own(pasted)],
    }),
  ]).bots[0];
  expect(if_dropped).toMatchObject({ prs_left_without_bot: 1, catches: 0, acted_on: 1, other: 0 });
  expect(scorecard.under_person_login).toBe(3);
});

describe('the cost of a useful finding', () => {
  const audits = times(4, () =>
    audit({ novel_findings: [own({ outcome: 'addressed' }), own({ lines_changed: true }), own()] }),
  );
  const botWith = (since, until, more = {}, some = audits) =>
    figuresOf(some, {
      costs: new Map([['alpha', 1200]]),
      scope: {
        repos: ['acme/shop'],
        period: { since: `${since}T00:00:00Z`, until: `${until}T00:00:00Z` },
      },
      ...more,
    }).bots[0];

  it.each([
    ['2026-02-01', '2026-03-01', 300],
    ['2026-02-15', '2026-03-01', 150],
    ['2025-12-01', '2026-03-01', 900],
  ])('from %s up to %s, at 1,200 a month for 4 of them, is %i', (since, until, each) => {
    const bot = botWith(since, until);
    expect(bot.cost_per_useful_finding).toBe(each);
    expect(bot.cost.counting_changed).toBe(each / 2);
    expect(bot.cost.low).toBeLessThan(each);
    expect(bot.cost.high).toBeGreaterThan(each);
  });

  it('scales a sample up to all PRs, and charges nothing for days yet to come', () => {
    const sample = { counts: { closed: 20, sampled: 4, reused: 0 } };
    expect(botWith('2026-02-01', '2026-03-01', sample).cost_per_useful_finding).toBe(60);
    expect(botWith('2026-02-01', '2026-03-01', { ungathered: 4 }).cost_per_useful_finding).toBe(
      150,
    );
    const early = { writtenAt: '2026-02-15T00:00:00Z' };
    expect(botWith('2026-02-01', '2026-03-01', early).cost.total).toBe(600);
  });

  it('is null with no useful finding, and absent with no price', () => {
    expect(botWith('2026-02-01', '2026-03-01', {}, [audit()]).cost_per_useful_finding).toBeNull();
    expect(figuresOf(audits).bots[0]).not.toHaveProperty('cost_per_useful_finding');
  });
});

it.each([
  [[], { of: 0, value: null, low: null, high: null }],
  [[4, 1, 2, 9], { of: 4, value: 3, low: null, high: null }],
  [[1, 2, 3, 4, 5, 6], { of: 6, value: 3.5, low: 1, high: 6 }],
  [[1, 2, 3, 4, 5, 6, 7, 8, 9], { of: 9, value: 5, low: 2, high: 8 }],
])('gives the median of %j with its interval', (values, median) => {
  expect(medianOf(values)).toEqual(median);
});
