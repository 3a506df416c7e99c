import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import type { KeyFigure } from '../document.js';
import { decimal, linkedOutOf, meanRange, percent, pulls, shareRange } from '../numbers.js';
import { listed, rich, rowsLink, sentences, strong } from '../rich-text.js';
import { ACTED_ON, botFindingsWith, gapsWith, outcomeRows, pullsWith } from './queries.js';
import { receptionsInBrief } from './scorecard.js';
import { seriousCount } from './serious.js';

const FEWEST_PULLS = 10;

type Figure = Omit<KeyFigure, 'sentence'>;

export function writeKeyFigures(figures: Figures): KeyFigure[] {
  return [leadFigure, conclusiveFigure, ownFindingsFigure].map((write) => {
    const figure = write(figures);
    return { ...figure, sentence: `${figure.value} ${figure.label}.` };
  });
}

function noData(subject: string, why: string): Figure {
  return { value: 'No data', label: `on ${subject}`, detail: [why] };
}

function leadFigure({ gaps }: Figures): Figure {
  const { per_pr: rate, by_kind, unclear } = gaps;
  if (rate.value === null) {
    return noData('human-only findings', 'No PR was reviewed by both a person and a bot.');
  }
  const apart = [
    gaps.serious && rate.count > 0 && seriousCount(gaps.serious.per_pr.count, gapsWith()),
    by_kind['not-seen'] > 0 &&
      rich`${rowsLink(by_kind['not-seen'], gapsWith({ status: 'not-seen' }))} on code that no bot saw`,
    unclear > 0 &&
      rich`${rowsLink(unclear, gapsWith({ unclear: true }))} that the judge found unclear`,
  ].filter((part) => part !== undefined && part !== false);
  return {
    value: decimal(rate.value),
    label: 'human-only findings per PR',
    detail: sentences(
      rich`${rowsLink(rate.count, gapsWith(), counted(rate.count, 'such gap'))} on the ${rowsLink(rate.of, pullsWith({ stage: 'compared' }), pulls(rate.of))} that a person and a bot both reviewed (95% interval ${meanRange(rate)}).`,
      apart.length > 0 && rich`That includes ${listed(apart)}.`,
      rate.of < FEWEST_PULLS && strong('Too few PRs to lean on.'),
    ),
  };
}

function conclusiveFigure({ gaps }: Figures): Figure {
  const rate = gaps.per_conclusive_pr;
  if (rate.value === null) {
    return noData('conclusive PRs', 'People raised nothing on any PR that a bot reviewed.');
  }
  const silent = gaps.per_pr.of - rate.of;
  return {
    value: decimal(rate.value),
    label: 'gaps per conclusive PR',
    detail: sentences(
      rich`${rowsLink(rate.count, gapsWith())} on the ${rowsLink(rate.of, pullsWith({ stage: 'conclusive' }), pulls(rate.of))} where a person raised something (${meanRange(rate)}).`,
      silent > 0 &&
        rich`This leaves out ${rowsLink(silent, pullsWith({ reason: 'silent-approval' }), counted(silent, 'silent approval'))}.`,
    ),
  };
}

function ownFindingsFigure({ bot_findings }: Figures): Figure {
  const { receptions, accepted_or_changed: rate } = bot_findings;
  if (!receptions || !rate) return actedOnFigure(bot_findings);
  if (rate.value === null) return noData("the bots' findings", 'No bot raised anything.');
  return {
    value: percent(rate.value),
    label: "of the bots' findings were accepted, or their lines changed",
    detail: sentences(
      rich`Of ${rowsLink(rate.of, botFindingsWith(), counted(rate.of, 'finding'))}: ${receptionsInBrief(receptions)} (95% interval ${shareRange(rate)}).`,
      receptions.changed.count > 0 && 'Changed lines are a weaker sign than a reply.',
    ),
  };
}

/** For figures from the first release, which knew only replies. */
function actedOnFigure({ acted_on: rate, outcomes }: Figures['bot_findings']): Figure {
  if (rate.value === null) {
    return noData('bot-only findings', 'No bot raised anything that people did not.');
  }
  return {
    value: percent(rate.value),
    label: 'of bot-only findings visibly acted on',
    detail: rich`${linkedOutOf(rate, 'finding', outcomeRows(ACTED_ON))} addressed or endorsed (${shareRange(rate)}), ${rowsLink(outcomes.disputed, botFindingsWith({ outcome: 'disputed' }))} disputed, and ${rowsLink(outcomes.unknown, botFindingsWith({ outcome: 'unknown' }))} with no sign either way.`,
  };
}
