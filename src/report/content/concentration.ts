import type { Figures } from '../../mine/figures/figures.js';
import type { Concentration } from '../../mine/figures/gaps.js';
import { cutNote, heading, type ReportBlock, table } from '../document.js';
import { meanCell, type RateRows, shareCell } from '../numbers.js';
import { link, type Rich, rich, rowsLink } from '../rich-text.js';
import type { RowQuery } from '../row-query.js';
import { botName, cite, type ReportInput } from './citations.js';
import { botFindingsWith, findingsWith, gapRateRows, NOT_REVIEWED, pullsWith } from './queries.js';

export function concentrationBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const { concentration = [] } = figures;
  const shown = concentration.slice(0, room.rows);
  if (shown.length === 0) return [];
  return [
    heading('Figures that rest on one PR or one account'),
    ...table(
      ['Figure', 'A third or more is from', 'With it', 'Without it'],
      shown.map((one) => [
        `The ${nameOfFigure(figures, one)}, ${isShare(one) ? 'as a share' : 'per PR'}`,
        rich`${sourceOf(figures, one)}: ${rowsLink(one.count, concentratedRows(one).part)}`,
        (isShare(one) ? shareCell : meanCell)(one.with, concentratedRows(one)),
        (isShare(one) ? shareCell : meanCell)(one.without),
      ]),
    ),
    ...cutNote(shown.length, concentration.length, 'such figures'),
  ];
}

/** The other figures are counts per PR. */
export function isShare({ figure }: Concentration): boolean {
  return figure === 'bot-accepted' || figure === 'bot-rejected';
}

/** The rows of the figure, and of its large part. No filter picks out one person's comments. */
export function concentratedRows(one: Concentration): RateRows & { part: RowQuery | undefined } {
  const subject = one.subject ?? undefined;
  const ofBot = (reception?: string) => ({
    count: botFindingsWith({ bot: subject, reception }),
    of: reception ? botFindingsWith({ bot: subject }) : pullsWith({ reviewed_by: subject }),
  });
  const rows = {
    gaps: gapRateRows(),
    'serious-gaps': gapRateRows({ serious: true }),
    'topic-gaps': gapRateRows({ topic: subject }),
    'bot-gaps': gapRateRows({}, { bot: subject }),
    'bot-findings': ofBot(),
    'bot-accepted': ofBot('accepted'),
    'bot-rejected': ofBot('rejected'),
    unreviewed: { count: findingsWith({ status: 'unreviewed' }), of: pullsWith(NOT_REVIEWED) },
  }[one.figure];
  return {
    ...rows,
    part: one.source === 'pr' && rows.count ? { ...rows.count, pr: one.pr } : undefined,
  };
}

/** A report is about bots, so it names no person. */
function sourceOf(figures: Figures, one: Concentration): Rich {
  return one.source === 'pr' ? [cite(figures, one)] : [link('One reviewer', one.url)];
}

export function nameOfFigure(figures: Figures, { figure, subject }: Concentration): string {
  const bot = botName(figures, subject ?? '');
  const names: Record<Concentration['figure'], string> = {
    gaps: 'gaps',
    'serious-gaps': 'serious gaps',
    'topic-gaps': `gaps in “${figures.topics.find(({ id }) => id === subject)?.title}”`,
    'bot-gaps': `gaps of ${bot}`,
    'bot-findings': `findings of ${bot}`,
    'bot-accepted': `accepted findings of ${bot}`,
    'bot-rejected': `rejected findings of ${bot}`,
    unreviewed: 'findings on PRs that no bot reviewed',
  };
  return names[figure];
}
