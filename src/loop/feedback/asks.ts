import { commentParts } from '../../text/english/own-words.js';
import { type Clause, clausesOf, isCritical } from '../../text/english/speech-acts.js';
import {
  BOT_COMMAND,
  ERRAND,
  NEWS,
  ONCE_CHECKS_PASS,
  PRAISE,
  REPORT_TOPIC,
  RESERVATION,
  THUMBS_DOWN,
} from './ask-phrases.js';

const ASIDE = /[,:] | [-–—] /;
/** In words. A longer sentence about the pull request's progress tends to hold a wish. */
const LONGEST_NEWS = 8;
const QUESTION = /[?？]\W{0,8}$/;
const SCREENSHOT = /github\.com\/user-attachments\/|user-images\.githubusercontent\.com\//;
const REPORT_OPENING = /^.{0,160}(?:.*\n+.{0,160})?/;
const PLACE_IN_FILE = /\w\.[a-z]{1,5}(?::|#L|\W{0,3} line )\d/i;

/** Whether it asks for a change, finds fault or puts a question. */
export function makesRequest(text: string): boolean {
  const { clauses, hasSuggestion } = read(text);
  return hasSuggestion || clauses.some(asks);
}

/**
 * Whether it is nothing but approval, thanks, news of work done and commands to bots. The gate
 * never sees what is dropped, so each part has to be known as idle: "Do not merge" is not.
 */
export function isPleasantry(text: string): boolean {
  const { clauses, hasSuggestion, hasCode } = read(text);
  if (hasSuggestion || hasCode || THUMBS_DOWN.test(text) || clauses.some(asks)) return false;
  if (clauses.length === 0) return !SCREENSHOT.test(text);
  // A kind first word says nothing of the rest: "Thanks, the last page comes out empty".
  const parts = clauses.flatMap(({ text: clause }) => clause.split(ASIDE).flatMap(clausesOf));
  const isWord = ({ text: part }: Clause): boolean => !part.includes(' ');
  return parts.every((part) => isIdle(part) || (isWord(part) && parts.some(isIdle)));
}

/** Whether a machine that is no known reviewer raises a point, and does not just report or answer. */
export function raisesPoint(text: string): boolean {
  const [opening = ''] = REPORT_OPENING.exec(text) ?? [];
  if (REPORT_TOPIC.test(opening.toLowerCase())) return false;
  // An answer opens with what was done. A finding that quotes code opens with what is wrong.
  if (isAnswer(text)) {
    const [first] = read(text).clauses;
    return first !== undefined && asks(first) && !NEWS.test(first.text.toLowerCase());
  }
  return makesRequest(text) || PLACE_IN_FILE.test(text);
}

/** Whether it opens by quoting someone. An alert is written like a quotation, and is none. */
export function isAnswer(text: string): boolean {
  return /^>(?! ?\[!)/.test(text);
}

function isIdle({ act, text }: Clause): boolean {
  const words = text.toLowerCase().replace(ONCE_CHECKS_PASS, '');
  if (RESERVATION.test(words)) return false;
  if (act === 'courtesy' || act === 'agreement' || PRAISE.test(words)) return true;
  return NEWS.test(words) && words.split(' ').length <= LONGEST_NEWS;
}

function read(text: string): { clauses: Clause[]; hasSuggestion: boolean; hasCode: boolean } {
  const { words, suggestions, code } = commentParts(text);
  return {
    clauses: clausesOf(words.replace(BOT_COMMAND, '')),
    hasSuggestion: suggestions.length > 0,
    hasCode: code.length > 0,
  };
}

/** "Please rebase" finds no fault in the code, but it waits for an answer all the same. */
function asks(clause: Clause): boolean {
  const { act, text } = clause;
  const isErrand = act !== 'status' && act !== 'courtesy' && ERRAND.test(text.toLowerCase());
  return isCritical(clause) || isErrand || QUESTION.test(text);
}
