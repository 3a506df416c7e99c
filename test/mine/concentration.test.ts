import { expect, it } from 'vitest';
import { audit, botFinding, figuresOf, gap, human, times } from './invented.js';

const found = (audits, wanted) =>
  figuresOf(audits).concentration.filter(({ figure }) => figure === wanted);
const own = (count, fields) => times(count, () => botFinding('alpha', fields));
/** Each gap is by another person. */
const withGaps = (counts) =>
  counts.map((count, pull) =>
    audit({ gaps: times(count, (index) => gap({ author: `reviewer-${pull}-${index}` })) }),
  );

it.each([
  [[10, 1, 1], true],
  [[10, 1], true],
  [[4, 3, 3], false],
  [[10], false],
])('among so few PRs as %j gaps, warns of the first: %s', (counts, warns) => {
  expect(found(withGaps(counts), 'gaps')).toHaveLength(Number(warns));
});

it("gives a topic the same interval as the topic's own row does", () => {
  const other = times(12, () => audit({ gaps: [gap({ topic: 'locks' })] }));
  const { topics, concentration } = figuresOf([...withGaps([5, 1]), ...other]);
  const { per_pr } = topics.find(({ id }) => id === 'tests');
  expect(concentration.find(({ subject }) => subject === 'tests').with).toEqual(per_pr);
});

it('gives the share accepted without the PR that holds most of it', () => {
  const busy = audit({ novel_findings: [...own(8, { outcome: 'addressed' }), ...own(2)] });
  const others = times(4, () =>
    audit({ novel_findings: [...own(1, { outcome: 'addressed' }), ...own(4)] }),
  );
  expect(found([busy, ...others], 'bot-accepted')).toMatchObject([
    { pr: busy.pr, count: 8, with: { count: 12, of: 30 }, without: { count: 4, of: 20 } },
  ]);
});

it("gives a bot's findings without those that one person posted, and names nobody", () => {
  const pasted = { under_person_login: true, author: 'keen', outcome: 'addressed' };
  const audits = times(5, () => audit({ novel_findings: [...own(1, pasted), ...own(2)] }));
  expect(found(audits, 'bot-findings')).toMatchObject([
    { source: 'account', count: 5, with: { value: 3 }, without: { value: 2 } },
  ]);
  expect(found(audits, 'bot-accepted')).toMatchObject([
    { source: 'account', with: { count: 5, of: 15 }, without: { count: 0, of: 10 } },
  ]);
  expect(JSON.stringify(figuresOf(audits).concentration)).not.toContain('keen');
});

it('covers the findings where no bot reviewed', () => {
  const audits = [6, 1, 1, 0].map((count, pull) =>
    audit({
      reason: 'agent-not-dispatched',
      unreviewed_findings: times(count, () => human({ author: `reviewer-${pull}` })),
    }),
  );
  expect(found(audits, 'unreviewed')).toMatchObject([
    { source: 'pr', count: 6, with: { count: 8, of: 4 }, without: { count: 2, of: 3 } },
  ]);
});

it('counts the PRs on which the bot was called late, beside their gaps', () => {
  const early = audit({ gaps: times(3, () => gap({ before_first_review: true })) });
  const { gaps } = figuresOf([early, audit({ gaps: [gap({ before_first_review: false })] })]);
  expect(gaps).toMatchObject({ before_first_review: 3, prs_called_late: 1 });
});
