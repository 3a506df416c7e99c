import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { botWords } from '../content/bot-words.js';
import { traitLabel, traitRows } from '../content/not-reviewed.js';
import { findingsWith, gapsWith, NOT_REVIEWED, pullsWith } from '../content/queries.js';
import { linkedOutOf, pulls, shareRange } from '../numbers.js';
import { type RichPart, rich, rowsLink } from '../rich-text.js';
import { type Answer, answered } from './answer.js';

export function coverageAnswer(figures: Figures): Answer {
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
  const grave =
    !!serious && rich`, ${rowsLink(serious, { ...rows, serious: true })} of them serious`;
  return rich`On the ${rowsLink(rest, pullsWith(NOT_REVIEWED), pulls(rest))} that ${botWords(figures).didNotReview}, people raised ${rowsLink(total, rows, counted(total, 'finding'))}${grave}.`;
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

/** Said if a third of the gaps came from when a bot ran, and not from how well it read. */
function lateness(figures: Figures): RichPart {
  const { per_pr, by_kind, before_first_review: early = 0 } = figures.gaps;
  const { name } = botWords(figures);
  const isMuch = (count: number) => count > 1 && 3 * count >= per_pr.count;
  const among = (count: number, rows: Parameters<typeof gapsWith>[0]) =>
    rich`${rowsLink(count, gapsWith(rows))} of the ${rowsLink(per_pr.count, gapsWith(), counted(per_pr.count, 'gap'))}`;
  if (isMuch(early)) {
    return rich`Where both reviewed, people raised ${among(early, { before_bot: true })} before ${name} first ran.`;
  }
  return (
    isMuch(by_kind['not-seen']) &&
    rich`Where both reviewed, ${among(by_kind['not-seen'], { status: 'not-seen' })} are on code that ${name} never saw.`
  );
}
