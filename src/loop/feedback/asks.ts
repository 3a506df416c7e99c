import { commentParts } from '../../classify/prose/own-words.js';
import { type Act, type Clause, clausesOf, isCritical } from '../../classify/prose/speech-acts.js';

const IDLE: readonly Act[] = ['courtesy', 'agreement', 'status', 'process'];
const QUESTION = /[?？]\W{0,8}$/;
const ERRAND = /\b(?:please|pls|plz|todo|needs?|must)\b/i;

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
    'quality gate|benchmarks?|performance report|(?:bundle|package) size|size.limit',
    '(?:test|build|ci|lint|pipeline|workflow)s? (?:results?|report|summary|status|run|started|passed|succeeded|failed)',
    'contributor license|\\bcla\\b|changeset|marked as stale|welcome|thanks? (?:you )?for',
  ].join('|'),
  'i',
);
const REPORT_OPENING = 400;

/** Whether it asks for a change, finds fault or puts a question. */
export function makesRequest(text: string): boolean {
  const { clauses, hasSuggestion } = read(text);
  return hasSuggestion || clauses.some(asks);
}

/** Whether it is nothing but approval, thanks, news of work done and commands to bots. */
export function isPleasantry(text: string): boolean {
  const { clauses, hasSuggestion, hasCode } = read(text);
  if (hasSuggestion || hasCode) return false;
  return clauses.every((clause) => IDLE.includes(clause.act) && !asks(clause));
}

/** Whether a machine's comment opens as a report of CI, a deployment or the paperwork does. */
export function isMachineReport(text: string): boolean {
  return REPORT_TOPICS.test(text.slice(0, REPORT_OPENING));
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
