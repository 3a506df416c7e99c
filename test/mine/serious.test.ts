import { expect, it } from 'vitest';
import { headlines, renderMarkdown } from '../../src/report/render.js';
import { audit, figuresOf, gap, gaps, taxonomyOf, times, topic } from './invented.js';

const missing = (figures) => headlines(figures).find((line) => line.includes('keep missing?'));
const ranks = ({ topics }) => Object.fromEntries(topics.map(({ id, draft }) => [id, draft.rank]));
const withGap = (count, fields, pull = {}) =>
  times(count, () => audit({ ...pull, gaps: [gap(fields)] }));

it('counts serious gaps beside all gaps, and leads with them', () => {
  const figures = figuresOf(
    [...withGap(6, { topic: 'names' }), ...withGap(4, { topic: 'locks', serious: true })],
    { earlier: withGap(1, { topic: 'locks', serious: true }) },
  );
  expect(figures.gaps.serious).toMatchObject({
    per_pr: { count: 4, of: 10 },
    by_kind: { missed: 4 },
  });
  expect(figures.topics.map(({ id, serious }) => [id, serious.prs])).toEqual([
    ['names', 0],
    ['locks', 4],
  ]);
  expect(figures.repos[0].serious_gaps_per_pr.value).toBe(0.4);
  expect(figures.trend.baseline.overall.serious).toEqual({ before: 1, after: 4 });
  expect(missing(figures)).toMatch(/missing\? Locks\..* 4 of 10 PRs.*commonest topics is “Names”/);
});

it('does not demote a topic for a fix that changed nothing', () => {
  const [early, late] = [{}, { closed_at: '2026-03-20T09:00:00Z' }];
  const seen = { created_at: '2026-03-19T09:00:00Z' };
  // Tests are on 8 of 20 PRs and then on 4 of 10. Locks are on 6 of 20 and then on 3 of 10.
  const audits = [
    ...withGap(8, {}, early),
    ...withGap(6, { topic: 'locks' }, early),
    ...times(6, () => audit(early)),
    ...withGap(4, seen, late),
    ...withGap(3, { topic: 'locks', ...seen }, late),
    ...times(3, () => audit(late)),
  ];
  const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-15' }), topic('locks'));
  const figures = figuresOf(audits, { taxonomy });
  expect(figures.topics[0]).toMatchObject({
    since_fix: { prs: { count: 4, of: 10 } },
    draft: { rank: 1 },
  });
  expect(missing(figures)).toContain('“Tests” on 4 of 10 PRs since its fix and “Locks” on 9 of 30');
});

it('ranks a fixed topic by its share of the PRs since, however few of them have any gap', () => {
  const late = { closed_at: '2026-03-20T09:00:00Z' };
  const seen = { created_at: '2026-03-19T09:00:00Z' };
  // Tests fall from 16 of 20 PRs to 2 of 20. Locks stay on 3 of 20.
  const audits = [
    ...withGap(16, {}),
    ...withGap(3, { topic: 'locks' }),
    audit(),
    ...withGap(2, seen, late),
    ...withGap(3, { topic: 'locks', ...seen }, late),
    ...times(15, () => audit(late)),
  ];
  const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-15' }), topic('locks'));
  expect(ranks(figuresOf(audits, { taxonomy }))).toEqual({ locks: 1, tests: 2 });
});

it('drafts a rule for four bugs before one for nine nits, though nobody gave a severity', () => {
  const audits = [
    ...withGap(9, { topic: 'names' }),
    ...withGap(4, { topic: 'locks', serious: true }),
  ];
  expect(ranks(figuresOf(audits))).toEqual({ locks: 1, names: 2 });
});

it('shows the default category as not diagnosed, unless a model or a person chose it', () => {
  const figures = figuresOf([
    audit({
      gaps: [
        ...gaps(3, { judge: 'local' }),
        gap({ judge: 'person', serious: true }),
        gap({ judge: 'llm' }),
        gap({ judge: 'local', corrected_labels: ['category'] }),
        gap({ judge: 'local', diagnostic_category: 'missing-ci-gate' }),
      ],
    }),
  ]);
  expect(figures.not_diagnosed).toMatchObject({ share: { count: 4, of: 7 }, serious: 1 });
  expect(figures.diagnostic_categories).toMatchObject([
    { id: 'missing-skill-guidance', share: { count: 6 }, diagnosed: { share: { count: 2 } } },
    { id: 'missing-ci-gate', share: { count: 1 }, diagnosed: { share: { count: 1 } } },
  ]);
  expect(renderMarkdown(figures)).toContain('| not diagnosed | **57%** (4 of 7,');
});

it('gives a figure without the PR that makes a third of it', () => {
  const author = (index) => ({ author: `reviewer-${index}` });
  const spread = (count) => times(count, (index) => audit({ gaps: [gap(author(index))] }));
  const long = audit({ gaps: times(3, (index) => gap(author(`x${index}`))) });
  const figures = figuresOf([long, ...spread(6)]);
  expect(figures.concentration.filter(({ figure }) => figure === 'gaps')).toMatchObject([
    {
      source: 'pr',
      pr: long.pr,
      count: 3,
      with: { count: 9, of: 7 },
      without: { count: 6, of: 6 },
    },
  ]);
  expect(renderMarkdown(figures)).toMatch(/One PR has 3 of the 9 gaps.*1\.29 per PR becomes 1\.00/);
  expect(figuresOf([long, ...spread(7)]).concentration).toEqual([]);
});

it('gives a figure without the account that makes a third of it, and names nobody', () => {
  const audits = times(8, (index) =>
    audit({ gaps: [gap({ author: index < 4 ? 'keen' : `other-${index}` })] }),
  );
  const figures = figuresOf(audits);
  expect(figures.concentration[0]).toMatchObject({
    figure: 'gaps',
    source: 'account',
    count: 4,
    without: { count: 4, of: 8 },
  });
  expect(JSON.stringify(figures)).not.toContain('keen');
});
