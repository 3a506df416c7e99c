import type { Coverage, NotReviewed, Trait } from '../../mine/figures/coverage.js';
import type { Figures } from '../../mine/figures/figures.js';
import { FEWEST_LINES } from '../../mine/pulls/pull-kinds.js';
import { unique } from '../../util/collections.js';
import { heading, note, paragraph, type ReportBlock, table } from '../document.js';
import { linkedOutOf, type RateRows, shareCell, whole } from '../numbers.js';
import { code, listed, type Rich, rich, rowsLink, sentences } from '../rich-text.js';
import { botWords } from './bot-words.js';
import { citeSome } from './citations.js';
import { gapRateRows, NOT_REVIEWED, pullsWith } from './queries.js';
import { gapsCell } from './serious.js';

/** What an import may leave out. */
const FACT_NAMES: Partial<Record<Trait, string>> = {
  'other-base-branch': 'their base branch',
  'from-outside': 'where they came from',
  large: 'their size',
  tiny: 'their size',
};

/** It follows "PRs that". */
export function traitLabel(figures: Figures, trait: Trait): string {
  const { none, isOne, name } = botWords(figures);
  const labels: Record<Trait, string> = {
    'bot-failed': `got only a skipped or failed review from ${isOne ? name : 'a bot'}`,
    'repo-without-bot': `are in a repository where ${none} has reviewed`,
    'before-first-review': `closed before the first known review there by ${isOne ? name : 'any of the bots'}`,
    'bot-author': 'were opened by a bot',
    draft: 'were drafts',
    'other-base-branch': 'target another base branch',
    'from-outside': 'came from a fork or an outside contributor',
    large: `change ${whole(FEWEST_LINES.large)} lines or more`,
    tiny: `change under ${FEWEST_LINES.small} lines`,
  };
  return labels[trait];
}

/** Of a trait's share among the PRs that no bot reviewed, and among the others. */
export function traitRows(trait: Trait): Record<'prs' | 'among_reviewed', RateRows> {
  const among = (filters: typeof NOT_REVIEWED) => ({
    count: pullsWith({ ...filters, trait }),
    of: pullsWith({ ...filters, not: { ...filters.not, trait_unknown: trait } }),
  });
  return { prs: among(NOT_REVIEWED), among_reviewed: among({ stage: 'bot-reviewed' }) };
}

export function notReviewedBlocks(figures: Figures): ReportBlock[] {
  const { not_reviewed } = figures.coverage;
  if (!not_reviewed?.prs) return [];
  const { traits, prs, unexplained } = not_reviewed;
  const unknown = unique(
    traits.flatMap((one) => (one.prs.of === 0 && FACT_NAMES[one.trait]) || []),
  );
  const { none } = botWords(figures);
  const causes = traits.filter((one) => one.put_down_to_it > 0).map(({ trait }) => trait);
  const putDownTo = (trait?: Trait) => {
    const earlier = trait ? causes.slice(0, causes.indexOf(trait)) : causes;
    return pullsWith({ trait, not: { ...NOT_REVIEWED.not, trait: earlier } });
  };
  return [
    heading(`Why ${none} reviewed them`),
    ...table(
      ['PRs that', 'Of those not reviewed', 'Of those reviewed', 'Put down to this', 'For example'],
      traits
        .filter((one) => one.prs.count > 0)
        .map((one) => [
          traitCell(figures, one.trait, not_reviewed),
          shareCell(one.prs, traitRows(one.trait).prs),
          shareCell(one.among_reviewed, traitRows(one.trait).among_reviewed),
          rowsLink(one.put_down_to_it, putDownTo(one.trait)),
          citeSome(figures, one.examples),
        ]),
    ),
    note(
      sentences(
        'Each PR is put down to the first of its traits that is clearly commoner among those not reviewed. That is a likely cause, not a proven one.',
        unexplained > 0 &&
          rich`None explains ${linkedOutOf({ count: unexplained, of: prs }, 'PR', { count: putDownTo(), of: pullsWith(NOT_REVIEWED) })}.`,
        unknown.length > 0 && rich`The stored PRs do not give ${listed(unknown)}.`,
      ),
    ),
  ];
}

function traitCell(figures: Figures, trait: Trait, { base_branches }: NotReviewed): Rich {
  const names = listed(base_branches.map(({ name }) => code(name)));
  return rich`${traitLabel(figures, trait)}${trait === 'other-base-branch' && rich`, such as ${names}`}`;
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
        shareCell(one.prs, { count: pullsWith({ label: one.label }), of: pullsWith() }),
        rowsLink(one.bot_reviewed, pullsWith({ label: one.label, stage: 'bot-reviewed' })),
        gapsCell(
          one.gaps_per_pr,
          one.serious_gaps_per_pr.count,
          gapRateRows({}, { label: one.label }),
        ),
      ]),
    ),
  ];
}
