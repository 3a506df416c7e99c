import type { SummaryAnswer } from '../document.js';
import { joined, type RichPart, sentences } from '../rich-text.js';

export type AnswerText = Omit<SummaryAnswer, 'question' | 'section'>;

export const NEEDS_BOTH = 'It takes PRs that a person and a bot both review.';

/** A verdict, and the few sentences that it rests on. */
export function answered(verdict: RichPart, ...detail: RichPart[]): AnswerText {
  return { verdict: joined([verdict]), detail: sentences(...detail), isOpen: false, command: null };
}

/** For a question that the figures leave open: `need` says what would answer it. */
export function unanswered(verdict: string, ...need: RichPart[]): AnswerText {
  return { ...answered(verdict, ...need), isOpen: true };
}
