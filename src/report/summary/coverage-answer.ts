import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { botWords } from '../content/bot-words.js';
import { cite } from '../content/citations.js';
import { concentratedRows } from '../content/concentration.js';
import { traitLabel, traitRows } from '../content/not-reviewed.js';
import { findingsWith, gapsWith, NOT_REVIEWED, pullsWith } from '../content/queries.js';
import { linkedOutOf, pulls, shareRange } from '../numbers.js';
import { type RichPart, rich, rowsLink } from '../rich-text.js';
import { type AnswerText, answered } from './answer.js';

export function coverageAnswer(figures: Figures): AnswerText {
  const { bot_reviewed: rate } = figures.coverage;
  const rows = { count: pullsWith({ stage: 'bot-reviewed' }), of: pullsWith() };
  const all = rowsLink(rate.of, rows.of, pulls(rate.of));
  let verdict = rich`On ${linkedOutOf(rate, 'PR', rows)}.`;
  if (rate.count === rate.of) verdict = rich`Yes, on ${rate.of > 1 ? 'all' : 'the'} ${all}.`;
  if (rate.count === 0) verdict = rich`No, not on ${rate.of > 1 && 'any of '}the ${all}.`;
  return answered(
    verdict,
    figures.funnel.sampled < figures.funnel.closed &&
      figures.scope.sample_percent < 100 &&
      `Of all closed PRs, that is likely ${shareRange(rate)}.`,
    whatPeopleRaisedAlone(figures),
    commonestCause(figures),
    lateness(figures),
  );
}

function whatPeopleRaisedAlone(figures: Figures): RichPart {
  const { bot_reviewed: rate, unreviewed } = figures.coverage;
  const [rest, total, serious] = [
    rate.of - rate.count,
    unreviewed.findings.total,
    unreviewed.serious,
  ];
  if (total === 0) return null;
  const rows = findingsWith({ status: 'unreviewed' });
  const long = figures.concentration?.find(
    ({ figure, source }) => figure === 'unreviewed' && source === 'pr',
  );
  const grave =
    !!serious && rich`, ${rowsLink(serious, { ...rows, serious: true })} of them serious`;
  return rich`On the ${rowsLink(rest, pullsWith(NOT_REVIEWED), pulls(rest))} that ${botWords(figures).didNotReview}, people raised ${rowsLink(total, rows, counted(total, 'finding'))}${grave}${long ? rich`; ${rowsLink(long.count, concentratedRows(long).part)} are on ${cite(figures, long)} alone` : null}.`;
}

/** A trait is named only if it is behind two PRs or more, and a fifth of them. */
function commonestCause(figures: Figures): RichPart {
  const { not_reviewed, unreviewed } = figures.coverage;
  const [first] = (not_reviewed?.traits ?? []).toSorted(
    (a, b) => b.put_down_to_it - a.put_down_to_it,
  );
  if (!not_reviewed || !first || first.put_down_to_it < Math.max(2, not_reviewed.prs / 5)) {
    return null;
  }
  const among = unreviewed.findings.total > 0 ? 'those PRs' : 'the others';
  return rich`Of ${among}, ${rowsLink(first.prs.count, traitRows(first.trait).prs.count)} ${traitLabel(figures, first.trait)}.`;
}

/** Said if a third of the gaps, on more than one PR, came before a bot had its say. */
function lateness(figures: Figures): RichPart {
  const { per_pr, before_first_review: early = 0, prs_called_late: late = 0 } = figures.gaps;
  if (late < 2 || 3 * early < per_pr.count) return null;
  return rich`People raised ${rowsLink(early, gapsWith({ before_bot: true }))} of the ${rowsLink(per_pr.count, gapsWith(), counted(per_pr.count, 'gap'))} before ${botWords(figures).name} first ran on the PR.`;
}
