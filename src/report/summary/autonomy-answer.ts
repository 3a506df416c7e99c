import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { cutRows, pathRows, pullsNeeded, type RiskRow, riskText } from '../content/autonomy.js';
import { cite, firstFew } from '../content/citations.js';
import { linkedOutOf, pulls } from '../numbers.js';
import { listed, type RichPart, rich, rowsLink, strong } from '../rich-text.js';
import { type AnswerText, answered, needsBoth, unanswered } from './answer.js';

const NAMED = 2;
const FEWEST_TO_NAME = 5;

export function autonomyAnswer(figures: Figures): AnswerText {
  const { paths, keep_review, target, partial_left_out } = figures.autonomy;
  const cuts = cutRows(figures);
  const kept =
    keep_review.total > 0
      ? pathRows(figures, keep_review.items)
      : cuts.filter(({ advice }) => advice === 'keep-review');
  const open = [...pathRows(figures, paths.items), ...cuts]
    .filter(({ advice }) => advice !== 'keep-review')
    .sort((a, b) => a.clean_prs_needed - b.clean_prs_needed);
  const candidates = open.filter(({ advice }) => advice === 'candidate');
  const [best] = candidates;
  if (best) {
    const names = candidates.map(({ name }) => name);
    return answered(
      rich`Try ${firstFew(names, NAMED)}.`,
      rich`In ${best.name}, people found serious gaps on ${linkedOutOf(best.serious, 'PR', best.rows)}, so the true share is very likely under ${riskText(target)}.`,
      silence(best),
      keepPeopleOn(kept),
      reverts(figures),
    );
  }
  const nearest = open.find(({ serious }) => serious.of >= FEWEST_TO_NAME);
  const need =
    nearest &&
    rich`The best prospect, ${nearest.name}, needs ${counted(nearest.clean_prs_needed, 'more PR')} with no gap.`;
  if (kept.length > 0) {
    return answered('Nowhere yet.', keepPeopleOn(kept), need ?? null, reverts(figures));
  }
  if (figures.funnel.compared === 0) {
    return unanswered('No data.', needsBoth(figures), reverts(figures));
  }
  return unanswered(
    'Too few to tell.',
    need ??
      `It takes ${pulls(pullsNeeded(figures))} of one kind with no gap${partial_left_out > 0 ? ', not counting those that may lack comments' : ''}.`,
    reverts(figures),
  );
}

function silence({ silent_approvals: count, serious: { of }, rows }: RiskRow): RichPart {
  return (
    count > of / 2 &&
    rich`${strong('Take care:')} on ${rowsLink(count, rows.silent)} of those PRs, people raised nothing at all.`
  );
}

/** A gap that names no file counts against every folder of its PR, so this speaks of PRs. */
function keepPeopleOn(kept: RiskRow[]): RichPart {
  const each = kept.slice(0, NAMED).map(({ name, serious, rows }) => {
    const isSize = rows.of?.size !== undefined;
    const some =
      serious.count === serious.of
        ? rich`${serious.of === 2 ? 'each of the' : 'all'} ${rowsLink(serious.count, rows.count)}`
        : rich`${rowsLink(serious.count, rows.count)} of the ${rowsLink(serious.of, rows.of)}`;
    return rich`on ${some} ${!isSize && 'PRs that touch '}${name}`;
  });
  return (
    each.length > 0 && rich`People found serious gaps ${listed(each)}, so keep reviewing those.`
  );
}

function reverts(figures: Figures): RichPart {
  const { total = 0, items = [] } = figures.autonomy.reverted ?? {};
  if (total === 0) return null;
  const cited = items.map((one) => [cite(figures, one)]);
  return rich`${firstFew(cited, NAMED, total)} ${total === 1 ? 'was' : 'were'} merged and later reverted.`;
}
