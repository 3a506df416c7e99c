import type { Coverage, NotReviewed, Trait } from '../../mine/figures/coverage.js';
import type { Figures } from '../../mine/figures/figures.js';
import { FEWEST_LINES } from '../../mine/pulls/pull-kinds.js';
import { unique } from '../../util/collections.js';
import { heading, note, paragraph, type ReportBlock, table } from '../document.js';
import { outOf, pulls, shareCell, whole } from '../numbers.js';
import { code, listed, type Rich, rich, sentences } from '../rich-text.js';
import { citeSome } from './citations.js';
import { gapsCell } from './serious.js';

/** Each follows "they". */
const TRAIT_LABELS: Record<Trait, string> = {
  'bot-failed': 'had a bot that failed or skipped them',
  'repo-without-bot': 'are in a repository where no bot has reviewed',
  'before-first-review': "closed before the repository's first known review by a bot",
  'bot-author': 'were opened by a bot',
  draft: 'were drafts',
  'other-base-branch': 'target another base branch',
  'from-outside': 'came from a fork or an outside contributor',
  large: `change ${whole(FEWEST_LINES.large)} lines or more`,
  tiny: `change under ${FEWEST_LINES.small} lines`,
};

/** What an import may leave out. */
const FACT_NAMES: Partial<Record<Trait, string>> = {
  'other-base-branch': 'their base branch',
  'from-outside': 'where they came from',
  large: 'their size',
  tiny: 'their size',
};

/** The commonest reason, for the first screen. */
export function notReviewedInBrief({ not_reviewed }: Coverage): string | false {
  const [first] = (not_reviewed?.traits ?? [])
    .filter(({ put_down_to_it }) => put_down_to_it > 0)
    .sort((a, b) => b.put_down_to_it - a.put_down_to_it);
  if (!not_reviewed || !first || first.prs.count < 2) return false;
  const { count, of } = first.among_reviewed;
  const contrast = count > 0 ? `, against ${whole(count)} of ${whole(of)} with one` : '';
  return `Of the ${pulls(not_reviewed.prs)} with no bot review, ${whole(first.prs.count)} ${TRAIT_LABELS[first.trait]}${contrast}.`;
}

export function notReviewedBlocks(figures: Figures): ReportBlock[] {
  const { not_reviewed } = figures.coverage;
  if (!not_reviewed?.prs) return [];
  const { traits, prs, unexplained } = not_reviewed;
  const unknown = unique(
    traits.flatMap((one) => (one.prs.of === 0 && FACT_NAMES[one.trait]) || []),
  );
  return [
    heading('Why no bot reviewed them'),
    ...table(
      ['PRs that', 'With no bot review', 'With one', 'Put down to this', 'For example'],
      traits
        .filter((one) => one.prs.count > 0)
        .map((one) => [
          traitCell(one.trait, not_reviewed),
          shareCell(one.prs),
          shareCell(one.among_reviewed),
          one.put_down_to_it,
          citeSome(figures, one.examples),
        ]),
    ),
    note(
      sentences(
        'Each PR is put down to the first of its traits that is clearly commoner among the PRs with no bot review. That is a likely cause, not a proven one.',
        unexplained > 0 && `None explains ${outOf({ count: unexplained, of: prs }, 'PR')}.`,
        unknown.length > 0 && rich`The stored PRs do not give ${listed(unknown)}.`,
      ),
    ),
  ];
}

function traitCell(trait: Trait, { base_branches }: NotReviewed): Rich {
  const names = listed(base_branches.map(({ name }) => code(name)));
  return rich`${TRAIT_LABELS[trait]}${trait === 'other-base-branch' && rich`, such as ${names}`}`;
}

/** Only some teams label a PR with the outcome of its review. */
export function outcomeLabelBlocks({ outcome_labels = [] }: Coverage): ReportBlock[] {
  if (outcome_labels.every(({ label }) => label === 'none')) return [];
  return [
    heading('Outcome labels'),
    paragraph('These are the labels that the PRs had when they were gathered.'),
    ...table(
      ['Label', 'Share of PRs', 'Reviewed by a bot', 'Gaps per PR'],
      outcome_labels.map((one) => [
        one.label === 'none' ? 'no such label' : code(one.label),
        shareCell(one.prs),
        one.bot_reviewed,
        gapsCell(one.gaps_per_pr, one.serious_gaps_per_pr.count),
      ]),
    ),
  ];
}
