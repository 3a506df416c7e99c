import type { Figures } from '../../mine/figures/figures.js';
import { type BotChange, CHANGE_MEASURES, type ChangeMeasure } from '../../mine/figures/trend.js';
import type { Rate } from '../../util/statistics/intervals.js';
import { cutNote, heading, note, paragraph, type ReportBlock, table } from '../document.js';
import { decimal, meanCell, percent, pulls, shareCell } from '../numbers.js';
import {
  aside,
  badge,
  code,
  type Inline,
  joined,
  listed,
  quote,
  type Rich,
  rich,
  sentences,
  strong,
} from '../rich-text.js';
import { botName, firstFew, type ReportInput } from './citations.js';
import { caution, DIRECTIONS } from './labels.js';

interface MeasureWords {
  name: string;
  isShare: boolean;
  /** Null where neither way is better. */
  better: 'growing' | 'shrinking' | null;
}

const MEASURES: Record<ChangeMeasure, MeasureWords> = {
  findings_per_pr: { name: 'findings per PR', isShare: false, better: null },
  accepted: { name: 'share accepted', isShare: true, better: 'growing' },
  rejected: { name: 'share rejected', isShare: true, better: 'shrinking' },
  gaps_per_pr: { name: 'gaps per PR', isShare: false, better: 'shrinking' },
  serious_gaps_per_pr: { name: 'serious gaps per PR', isShare: false, better: 'shrinking' },
};
const MOST_FILES = 2;

/** The latest change that moved anything, else the latest, for the first screen. */
export function changeInBrief(figures: Figures): { answer: string; detail: Rich } | null {
  const { changes = [] } = figures.trend;
  const change =
    changes.find((one) => movedIn(one).length > 0) ?? changes.find(hasBothSides) ?? changes[0];
  if (!change) return null;
  const [bot, day] = [botName(figures, change.bot), change.changed_on];
  const { before, after } = change.findings_per_pr;
  if (!hasBothSides(change)) {
    const side = before.of === 0 ? 'before' : 'after';
    return {
      answer: `No data ${side} the change of ${day}.`,
      detail: rich`${bot} reviewed no PR of this report wholly ${side} that day. Choose a period that has PRs on both sides.`,
    };
  }
  const moved = movedIn(change);
  const steps = (moved.length > 0 ? moved : (['findings_per_pr', 'accepted'] as const)).flatMap(
    (measure) => {
      const { name, isShare } = MEASURES[measure];
      const [from, to] = [change[measure].before.value, change[measure].after.value];
      const format = isShare ? percent : decimal;
      return from === null || to === null
        ? []
        : `its ${name} went from ${format(from)} to ${format(to)}`;
    },
  );
  return {
    answer: verdictOn(change, bot),
    detail: sentences(
      rich`Over ${pulls(before.of)} before and ${pulls(after.of)} after, ${listed(steps)}${moved.length === 0 && ', which chance could explain'}.`,
      caution(change.caveats),
    ),
  };
}

function verdictOn(change: BotChange, bot: string): string {
  const moved = movedIn(change);
  const judged = moved.filter((measure) => MEASURES[measure].better !== null);
  const better = judged.filter((measure) => MEASURES[measure].better === change[measure].direction);
  const since = `since the change of ${change.changed_on}`;
  if (moved.length === 0) return `No clear difference in ${bot} ${since}.`;
  if (judged.length === 0) {
    return `${bot} says ${change.findings_per_pr.direction === 'growing' ? 'more' : 'less'} ${since}.`;
  }
  if (better.length === judged.length) return `${bot} does better ${since}.`;
  return `${bot} does ${better.length === 0 ? 'worse' : 'better in part, and worse in part,'} ${since}.`;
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
  const cell = (measure: ChangeMeasure, rate: Rate) =>
    MEASURES[measure].isShare ? shareCell(rate) : meanCell(rate);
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
        cell(measure, change[measure].before),
        cell(measure, change[measure].after),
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

function movedIn(change: BotChange): ChangeMeasure[] {
  return CHANGE_MEASURES.filter((measure) =>
    ['growing', 'shrinking'].includes(change[measure].direction),
  );
}

function hasBothSides({ findings_per_pr: { before, after } }: BotChange): boolean {
  return before.of > 0 && after.of > 0;
}
