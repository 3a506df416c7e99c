import { commentParts } from '../../classify/prose/own-words.js';
import { type Clause, clausesOf, isCritical } from '../../classify/prose/speech-acts.js';

const ASIDE = /[,:] | [-–—] /;
/** In words. A longer sentence about the pull request's progress tends to hold a wish. */
const LONGEST_NEWS = 8;
const QUESTION = /[?？]\W{0,8}$/;
const ERRAND = /\b(?:please|pls|plz|todo|needs?|must|(?:can|could) you)\b/i;

const BOT_VERBS =
  'review|run|rebase|retest|retry|recreate|recheck|resolve|pause|resume|summary|merge|help';
const BOT_COMMAND = new RegExp(
  String.raw`^(?:/[a-z][\w-]*(?: .{0,80})?|(?:@[\w[\]-]+|bugbot|augment|auggie|bors) (?:\w+ )?(?:${BOT_VERBS}|r\+)(?: \w+)?\W{0,3}|recheck)$`,
  'gim',
);

const REPORT_TOPICS = new RegExp(
  [
    'coverage (?:report|summary|diff|is|increased|decreased|remained)|codecov|coveralls',
    'deploy(?:ment)? preview|preview (?:is|url|deploy)|latest updates on your projects',
    'quality gate|benchmark (?:results?|report)|performance (?:alert|report)|(?:bundle|package) size',
    '(?:test|build|ci|lint|pipeline|workflow)s? (?:results?|report|summary|status|run|tasks?|passed|failed)',
    'needs (?:a )?rebase|merge conflicts?|backport|stale|no recent activity|been closed|changeset',
    String.raw`contributor license|\bcla\b|for opening (?:this|your first)|first contribution`,
  ].join('|'),
  'i',
);
const REPORT_OPENING = /^.{0,160}(?:.*\n+.{0,160})?/;
const PLACE_IN_FILE = /\w\.[a-z]{1,5}(?::|#L|\W{0,3} line )\d/i;

/** Whether it asks for a change, finds fault or puts a question. */
export function makesRequest(text: string): boolean {
  const { clauses, hasSuggestion } = read(text);
  return hasSuggestion || clauses.some(asks);
}

/** Whether it is nothing but approval, thanks, news of work done and commands to bots. */
export function isPleasantry(text: string): boolean {
  const { clauses, hasSuggestion, hasCode } = read(text);
  if (hasSuggestion || hasCode) return false;
  if (clauses.some(asks)) return false;
  // A kind first word says nothing of the rest: "Thanks, the last page comes out empty".
  const parts = clauses.flatMap(({ text: clause }) => clause.split(ASIDE).flatMap(clausesOf));
  const isWord = ({ text: part }: Clause): boolean => !part.includes(' ');
  return parts.every((part) => isIdle(part) || (isWord(part) && parts.some(isIdle)));
}

/** Whether a machine that is no known reviewer raises a point, and does not just report or answer. */
export function raisesPoint(text: string): boolean {
  const [opening = ''] = REPORT_OPENING.exec(text) ?? [];
  if (REPORT_TOPICS.test(opening) || isAnswer(text)) return false;
  return makesRequest(text) || PLACE_IN_FILE.test(text);
}

/** Whether it opens by quoting someone. An alert is written like a quotation, and is none. */
export function isAnswer(text: string): boolean {
  return /^>(?! ?\[!)/.test(text);
}

function isIdle({ act, text }: Clause): boolean {
  if (act === 'courtesy' || act === 'agreement') return true;
  return (act === 'status' || act === 'process') && text.split(' ').length <= LONGEST_NEWS;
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
  const isErrand = clause.act !== 'status' && clause.act !== 'courtesy' && ERRAND.test(clause.text);
  return isCritical(clause) || isErrand || QUESTION.test(clause.text);
}
