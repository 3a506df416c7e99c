import { expect, it } from 'vitest';
import { createLocalJudge } from '../../../src/judges/local/local-judge.js';
import { auditOf } from '../../support/audit-cases.js';
import { judged, NO_PLACE, raised, said, turn } from '../../support/judge-evidence.js';
import { inline, review } from '../../support/pull-files.js';

const POINTS = [
  '[P1][blocking] `splitEvenly` divides by zero when `payers` is empty. Please guard the empty list.',
  "[P1][blocking] The export route never checks the tenant, so anyone can download another customer's invoices. Please add the ownership check.",
  '[P2][blocking] The migration drops `legacy_total` with no way back. Please add a down step.',
];
const BODY = POINTS.join('\n\n');
const inReview = (text) => said(text, { ...NO_PLACE, channel: 'review' });

it("counts a review's other points as gaps when a bot raised only one", async () => {
  const bot = review('alpha[bot]', '');
  const finding = inline(
    'alpha[bot]',
    '`splitEvenly` divides by zero when `payers` is empty; guard the empty list.',
    { pull_request_review_id: bot.id },
  );
  const person = review('reviewer-a', BODY, { state: 'CHANGES_REQUESTED' });
  const { matched, gaps } = await auditOf([bot, finding, person], { judge: createLocalJudge() });
  const id = `acme/shop#1#pullrequestreview-${person.id}`;
  expect(matched).toMatchObject([{ id, text: POINTS[0] }]);
  expect(gaps).toMatchObject([
    { id: `${id}.2`, text: POINTS[1], severity: 'high', area: 'security' },
    { id: `${id}.3`, text: POINTS[2], severity: 'medium' },
  ]);
});

it('matches every point of a review that a bot made in one comment too', async () => {
  const { comments } = await judged([inReview(BODY)], [raised(BODY, NO_PLACE)]);
  const points = [comments[0], ...comments[0].further_points];
  expect(points.map(({ match }) => match.answer)).toEqual(['yes', 'yes', 'yes']);
});

it('lets a later comment repeat a later point', async () => {
  const { comments } = await judged([inReview(BODY), inReview(POINTS[1])]);
  expect(comments[1].repeats).toBe('c1.2');
});

it('gives no text of its own to a comment with one point, or to a reply', async () => {
  const reply = said(BODY, { before: [turn('pr-author', 'Is this enough?')] });
  for (const labels of (await judged([said(POINTS[0]), reply])).comments) {
    expect(labels).not.toHaveProperty('text');
    expect(labels).not.toHaveProperty('further_points');
  }
});
