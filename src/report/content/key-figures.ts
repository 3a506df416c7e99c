import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import type { KeyFigure } from '../document.js';
import { decimal, meanRange, NO_DATA, outOf, percent, pulls, shareRange } from '../numbers.js';
import { listed, rich, sentences, strong } from '../rich-text.js';

const FEWEST_PULLS = 10;

type Figure = Omit<KeyFigure, 'sentence'>;

export function writeKeyFigures(figures: Figures): KeyFigure[] {
  return [leadFigure, conclusiveFigure, ownFindingsFigure].map((write) => {
    const { value, label, detail } = write(figures);
    const subject = label.replace(/^of /, '');
    const sentence = value === NO_DATA ? `No data on ${subject}.` : `${value} ${label}.`;
    return { value, label, sentence, detail };
  });
}

function leadFigure({ gaps }: Figures): Figure {
  const { per_pr: rate, by_kind, unclear } = gaps;
  const label = 'human-only findings per PR';
  if (rate.value === null) {
    return { value: NO_DATA, label, detail: rich`No PR was reviewed by both a person and a bot.` };
  }
  const apart = [
    by_kind['not-seen'] > 0 && rich`${by_kind['not-seen']} on code that no bot saw`,
    unclear > 0 && rich`${unclear} that the judge found unclear`,
  ].filter(Boolean);
  return {
    value: decimal(rate.value),
    label,
    detail: sentences(
      `${counted(rate.count, 'such gap')} on the ${pulls(rate.of)} that a person and a bot both reviewed (95% interval ${meanRange(rate)}).`,
      apart.length > 0 && rich`That includes ${listed(apart)}.`,
      rate.of < FEWEST_PULLS && strong('Too few PRs to lean on.'),
    ),
  };
}

function conclusiveFigure({ gaps }: Figures): Figure {
  const rate = gaps.per_conclusive_pr;
  const label = 'gaps per conclusive PR';
  if (rate.value === null) {
    const detail = rich`People raised nothing on any PR that a bot reviewed.`;
    return { value: NO_DATA, label, detail };
  }
  const silent = gaps.per_pr.of - rate.of;
  return {
    value: decimal(rate.value),
    label,
    detail: sentences(
      rich`${rate.count} on the ${pulls(rate.of)} where a person raised something (${meanRange(rate)}).`,
      silent > 0 && `This leaves out ${counted(silent, 'silent approval')}.`,
    ),
  };
}

function ownFindingsFigure({ bot_findings }: Figures): Figure {
  const { acted_on: rate, outcomes } = bot_findings;
  const label = 'of bot-only findings visibly acted on';
  if (rate.value === null) {
    return { value: NO_DATA, label, detail: rich`No bot raised anything that people did not.` };
  }
  return {
    value: percent(rate.value),
    label,
    detail: rich`${outOf(rate, 'finding')} addressed or endorsed (${shareRange(rate)}), ${outcomes.disputed} disputed, and ${outcomes.unknown} with no sign either way.`,
  };
}
