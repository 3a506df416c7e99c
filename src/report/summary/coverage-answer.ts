import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { botWords } from '../content/bot-words.js';
import { cite } from '../content/citations.js';
import { concentratedRows } from '../content/concentration.js';
import { traitLabel, traitRows } from '../content/not-reviewed.js';
import { findingsWith, gapsWith, NOT_REVIEWED, pullsWith } from '../content/queries.js';
import { linkedOutOf, pulls, shareRange } from '../numbers.js';
import { type RichPart, rich, rowsLink } from '../rich-text.js';
import { type AnswerText, allOf, answered, partOf } from './answer.js';

export function coverageAnswer(figures: Figures): AnswerText {
  const { bot_reviewed: rate } = figures.coverage;
  const rows = { count: pullsWith({ stage: 'bot-reviewed' }), of: pullsWith() };
  const all = allOf(rate.of, rows.of, 'PR');
  const failed = failures(figures);
  let verdict = rich`On ${linkedOutOf(rate, 'PR', rows)}.`;
  if (rate.count === rate.of) verdict = rich`Yes, on ${all}.`;
  if (rate.count === 0) {
    const none =
      rate.of === 1 ? all : rich`any of the ${rowsLink(rate.of, rows.of, pulls(rate.of))}`;
    verdict = failed ? rich`No usable review came on ${none}.` : rich`No, not on ${none}.`;
  }
  return answered(
    verdict,
    figures.funnel.sampled < figures.funnel.closed &&
      figures.scope.sample_percent < 100 &&
      `Of all closed PRs, that is likely ${shareRange(rate)}.`,
    whatPeopleRaisedAlone(figures),
    commonestCause(figures),
    failed,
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
  const raised =
    serious === total
      ? rowsLink(total, rows, counted(total, 'serious finding'))
      : rich`${rowsLink(total, rows, counted(total, 'finding'))}${!!serious && rich`, ${rowsLink(serious, { ...rows, serious: true })} of them serious`}`;
  return rich`On the ${rowsLink(rest, pullsWith(NOT_REVIEWED), pulls(rest))} that ${botWords(figures).didNotReview}, people raised ${raised}${long ? rich`; ${long.count === total ? 'all' : rowsLink(long.count, concentratedRows(long).part)} of the findings are on ${cite(figures, long)}` : null}.`;
}

/** A bot that started and gave nothing to count is not one that never ran. */
function failures(figures: Figures): RichPart {
  const failed = figures.coverage.not_reviewed?.traits.find(({ trait }) => trait === 'bot-failed');
  if (!failed?.prs.count) return null;
  const { isOne, name } = botWords(figures);
  const some = rowsLink(
    failed.prs.count,
    traitRows('bot-failed').prs.count,
    pulls(failed.prs.count),
  );
  return rich`On ${some}, ${isOne ? name : 'a bot'} started but skipped its review, failed or could not be read.`;
}

/** A trait is named only if it is behind two PRs or more, and a fifth of them. */
function commonestCause(figures: Figures): RichPart {
  const { bot_reviewed: rate, not_reviewed, unreviewed } = figures.coverage;
  const [first] = (not_reviewed?.traits ?? [])
    .filter(({ trait }) => trait !== 'bot-failed')
    .toSorted((a, b) => b.put_down_to_it - a.put_down_to_it);
  if (!not_reviewed || !first || first.put_down_to_it < Math.max(2, not_reviewed.prs / 5)) {
    return null;
  }
  const among = unreviewed.findings.total > 0 || rate.count === 0 ? 'those PRs' : 'the others';
  const { count } = first.prs;
  const rows = traitRows(first.trait).prs.count;
  const some =
    count === not_reviewed.prs
      ? rich`${rowsLink(count, rows, 'All')} of ${among}`
      : rich`Of ${among}, ${rowsLink(count, rows)}`;
  return rich`${some} ${traitLabel(figures, first.trait)}.`;
}

/** Said if a third of the gaps, on more than one PR, came before a bot had its say. */
function lateness(figures: Figures): RichPart {
  const { per_pr, before_first_review: early = 0, prs_called_late: late = 0 } = figures.gaps;
  if (late < 2 || 3 * early < per_pr.count) return null;
  const rows = { count: gapsWith({ before_bot: true }), of: gapsWith() };
  return rich`People raised ${partOf({ count: early, of: per_pr.count }, rows, 'gap')} before ${botWords(figures).name} first ran on the PR.`;
}
