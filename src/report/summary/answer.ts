import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { botWords, leavesOutBots } from '../content/bot-words.js';
import type { SummaryAnswer } from '../document.js';
import type { RateRows } from '../numbers.js';
import { joined, type Rich, type RichPart, rich, rowsLink, sentences } from '../rich-text.js';

export type AnswerText = Omit<SummaryAnswer, 'question' | 'section'>;

/** "a bot", unless that would take in bots that ran and are not counted. */
export function anyBot(figures: Figures): string {
  if (!leavesOutBots(figures)) return 'a bot';
  return figures.bots.length === 1 ? botWords(figures).name : 'a counted bot';
}

export function needsBoth(figures: Figures): string {
  return `It takes PRs that a person and ${anyBot(figures)} both review.`;
}

/** "the only PR", "both PRs" or "all 5 PRs". */
export function allOf(count: number, rows: RateRows['of'], singular: string): Rich {
  if (count === 1) return rich`the only ${rowsLink(1, rows, singular)}`;
  if (count === 2) return rich`both ${rowsLink(2, rows, `${singular}s`)}`;
  return rich`all ${rowsLink(count, rows, counted(count, singular))}`;
}

/** "3 of the 5 PRs", and never "5 of the 5". */
export function partOf(
  { count, of }: { count: number; of: number },
  rows: RateRows,
  singular: string,
): Rich {
  if (count === of) return allOf(count, rows.count, singular);
  return rich`${rowsLink(count, rows.count)} of the ${rowsLink(of, rows.of, counted(of, singular))}`;
}

/** A verdict, and the few sentences that it rests on. */
export function answered(verdict: RichPart, ...detail: RichPart[]): AnswerText {
  return { verdict: joined([verdict]), detail: sentences(...detail), isOpen: false, command: null };
}

/** For a question that the figures leave open: `need` says what would answer it. */
export function unanswered(verdict: string, ...need: RichPart[]): AnswerText {
  return { ...answered(verdict, ...need), isOpen: true };
}
