import type { Figures } from '../../mine/figures/figures.js';
import { type BotChange, CHANGE_MEASURES, type ChangeMeasure } from '../../mine/figures/trend.js';
import { cutNote, heading, note, paragraph, type ReportBlock, table } from '../document.js';
import { meanCell, pulls, type RateRows, shareCell } from '../numbers.js';
import {
  aside,
  badge,
  code,
  type Inline,
  joined,
  quote,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { botName, firstFew, type ReportInput } from './citations.js';
import { caution, DIRECTIONS } from './labels.js';
import { botFindingsWith, gapRateRows, pullsWith } from './queries.js';
import { receptionRows } from './scorecard.js';

interface MeasureWords {
  name: string;
  isShare: boolean;
  /** Null where neither way is better. */
  better: 'growing' | 'shrinking' | null;
}

export const MEASURES: Record<ChangeMeasure, MeasureWords> = {
  findings_per_pr: { name: 'findings per PR', isShare: false, better: null },
  accepted: { name: 'share accepted', isShare: true, better: 'growing' },
  rejected: { name: 'share rejected', isShare: true, better: 'shrinking' },
  gaps_per_pr: { name: 'gaps per PR', isShare: false, better: 'shrinking' },
  serious_gaps_per_pr: { name: 'serious gaps per PR', isShare: false, better: 'shrinking' },
};
const MOST_FILES = 2;

/**
 * The rows behind one side of a comparison. There are none if the side may reach into the baseline,
 * or where the trend counts other labels than the rows show.
 */
export function changeRows(
  { trend, verified }: Figures,
  change: BotChange,
  side: 'before' | 'after',
  measure: ChangeMeasure,
): RateRows {
  const { bot, changed_on: day, from, until } = change;
  const [since, before] = side === 'before' ? [from, day] : [day, until];
  const spansBaseline =
    trend.baseline && (!since || `${since}T00:00:00Z` < trend.baseline.period.until);
  if (spansBaseline || verified?.trend_is_local) return {};
  const days = { bot, reviewed_since: since ?? undefined, reviewed_before: before ?? undefined };
  if (measure === 'accepted' || measure === 'rejected') return receptionRows(measure, days);
  if (measure === 'findings_per_pr') {
    return { count: botFindingsWith(days), of: pullsWith({ ...days, stage: 'bot-reviewed' }) };
  }
  return gapRateRows({ serious: measure === 'serious_gaps_per_pr' || undefined }, days);
}

export function changeBlocks(writing: ReportInput): ReportBlock[] {
  const { changes = [], instruction_history: history } = writing.figures.trend;
  if (changes.length === 0 && !history) return [];
  const shown = changes.slice(0, Math.ceil(writing.room.rows / 3));
  return [
    heading('Did a change help?'),
    ...shown.flatMap((change) => comparisonBlocks(writing.figures, change)),
    ...cutNote(shown.length, changes.length, 'comparisons'),
    ...historyBlocks(writing),
  ];
}

function comparisonBlocks(figures: Figures, change: BotChange): ReportBlock[] {
  const cell = (measure: ChangeMeasure, side: 'before' | 'after') =>
    (MEASURES[measure].isShare ? shareCell : meanCell)(
      change[measure][side],
      changeRows(figures, change, side, measure),
    );
  return [
    paragraph(
      sentences(
        rich`${strong(botName(figures, change.bot))}, changed on ${change.changed_on}${change.note !== null && rich`: ${quote(change.note)}`}.`,
        change.prs_spanning > 0 &&
          `This leaves out ${pulls(change.prs_spanning)} that it reviewed on both sides of that day.`,
        caution(change.caveats),
      ),
    ),
    ...table(
      ['Measure', 'Before', 'After', 'Trend'],
      CHANGE_MEASURES.map((measure) => [
        `Its ${MEASURES[measure].name}`,
        cell(measure, 'before'),
        cell(measure, 'after'),
        directionCell(change, measure),
      ]),
    ),
  ];
}

function historyBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const history = figures.trend.instruction_history;
  if (!history) return [];
  const edits = history.edits.slice(0, Math.ceil(room.rows / 2));
  const [latest] = history.edits;
  return [
    paragraph(
      latest
        ? rich`The bots' instruction files changed on these days. To compare before and after one of them, add ${code(`--changed-on ${latest.date}`)}.`
        : "Git shows no change to the bots' instruction files in this period.",
    ),
    ...table(
      ['Day', 'Commit', 'Files', 'Read by'],
      edits.map(({ date, commit, subject, files, bots, topics }) => [
        date,
        sentences(
          code(commit.slice(0, 7)),
          quote(subject),
          topics.length > 0 && aside(`(rules for ${topics.join(', ')})`),
        ),
        firstFew(
          files.map((file) => [code(file)]),
          MOST_FILES,
        ),
        joined(
          bots.map((id) => botName(figures, id)),
          ', ',
        ),
      ]),
    ),
    ...cutNote(edits.length, history.edits.length, 'commits'),
    note(
      sentences(
        "Git cannot show a change in a bot's dashboard, in the rules that it learns or in its model.",
        history.shallow && 'This clone is shallow, so it also hides older commits.',
      ),
    ),
  ];
}

function directionCell(change: BotChange, measure: ChangeMeasure): Inline {
  const { direction } = change[measure];
  const { better } = MEASURES[measure];
  if (!movedIn(change).includes(measure)) return DIRECTIONS[direction];
  if (better === null) return badge(direction);
  return badge(direction, direction === better ? 'good' : 'bad');
}

export function movedIn(change: BotChange): ChangeMeasure[] {
  return CHANGE_MEASURES.filter((measure) =>
    ['growing', 'shrinking'].includes(change[measure].direction),
  );
}
