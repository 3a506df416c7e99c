import { opensWithQuotation } from '../markdown/prose.js';
import { PRAISE } from './act-phrases.js';
import { isCheerOnly } from './cheers.js';
import { type Act, type Clause, clausesOf, isCritical, parseComment } from './clauses.js';
import { isQuestion, plainOf } from './grammar.js';
import { anyOf, anywhere } from './phrases.js';
import { THUMBS_DOWN } from './replies.js';
import { isRequest } from './request-phrases.js';
import { statesFinding } from './states-finding.js';

/** Turns an approval into a condition, and news into an objection. */
const RESERVATION = anyOf([
  {
    pattern: /(?:once|if|unless|until|modulo|assuming|pending|provided|as long as|subject to)\b/,
    matches: ['LGTM once the docs are updated'],
  },
  {
    pattern: /(?:except|apart from|aside from|other than)\b/,
    matches: ['Fine apart from the name'],
  },
  {
    pattern: /(?:not|\w+n't|never) (?:\w+ ){0,2}(?:merg|approv|review|ready)/,
    matches: ['Nice, not ready yet'],
  },
  {
    pattern: /(?:simplifies|improves) .{1,80} and \w+s\b/,
    matches: ['This improves speed and drops the last row'],
  },
  {
    pattern: /(?:by|in) (?:mistake|accident|error)|at the (?:cost|expense)|accidentally/,
    matches: ['Approved by mistake'],
  },
  {
    pattern: /(?:it|this|they|tests?|build) (?:still )?(?:fail|crash|broke|hang|hung)|^regress/,
    matches: ['I tested this and it failed', 'regression'],
  },
  {
    pattern: /(?:forward to|wait(?:ing)? (?:for|on)) (?:the|a|an|some|your) (?!release|merge)/,
    matches: ['Looking forward to the tests'],
    rejects: ['Looking forward to the release'],
  },
]);

/** The gate waits for the checks anyway. */
const ONCE_CHECKS_PASS = anyOf([
  {
    pattern:
      /(?:once|if|assuming|pending|provided) (?:the )?(?:ci|tests?|checks|build)(?: is| are| goes)?(?: green| pass\w*)?\W*$/,
    matches: ['LGTM once CI is green.'],
    rejects: ['LGTM once tests are added.'],
  },
]);

/** What machines report on. It is looked for in a comment's opening alone. */
const REPORT_TOPIC = anyOf([
  {
    pattern: /coverage (?:report|summary|diff|is|increased|decreased|remained)|codecov|coveralls/,
    matches: ['Coverage decreased by 1%'],
  },
  {
    pattern: /deploy(?:ment)? preview|preview (?:is|url|deploy)|latest updates on your projects/,
    matches: ['Deploy preview ready'],
  },
  {
    pattern:
      /lighthouse|quality gate|benchmark (?:results?|report)|performance (?:alert|report)|(?:bundle|package) size/,
    matches: ['Quality Gate passed'],
  },
  {
    pattern:
      /(?:test|build|ci|lint|pipeline|workflow)s? (?:#?\d+ )?(?:results?|report|summary|status|tasks?|passed|failed)/,
    matches: ['Test results'],
  },
  { pattern: /(?:ci|pipeline|workflow) run|^\W*test run/, matches: ['The CI run has ended'] },
  {
    pattern:
      /needs (?:a )?rebase|merge conflicts?|now in conflict|backport (?:pr|pull|failed|to|of|label)/,
    matches: ['This has merge conflicts'],
    rejects: ['The backport helper swallows errors'],
  },
  {
    pattern:
      /(?:pull request|pr|marked|marking|labell?ed)\b.{0,60}\bstale|no recent activity|been closed/,
    matches: ['This PR is now stale'],
    rejects: ['The cache entry becomes stale'],
  },
  { pattern: /changeset|contributor license|cla\b|approvalnotifier/, matches: ['Sign the CLA'] },
  {
    pattern:
      /for opening (?:this|your first)|first contribution|maintainers? will review|won't notify you/,
    matches: ['Thanks for opening this pull request'],
  },
]);

const PLACE_IN_FILE = anywhere([
  { pattern: /\w\.[a-z]{1,5}(?::|#L|\W{0,3} line )\d/, matches: ['pager.ts:12', 'a.py, line 3'] },
]);

/** A command that holds a merge back or withdraws an approval, or a sign that says stop. */
const VETO =
  /^(?:[/!](?:hold|wip|block|do-?not-?merge|(?:un|remove-)(?:approve|lgtm)|(?:lgtm|approve|merge) cancel)|@?bors:? (?:r|merge)-)[ \t]*$|^\/hold (?!cancel)|🛑|⛔|🚫|✋/imu;
/** A table's row that gives a job's vote or its duration. */
const RESULT_ROW = /^\|.*(?:\| ?[+-][01]\b|\b\d+(?:ms|s|m)\b)/;

const IDLE_ACTS: readonly Act[] = ['courtesy', 'agreement', 'cheer'];
const ASIDE = /[,:] | [-–—] /;
/** In words. A longer sentence about the pull request's progress tends to hold a wish. */
const LONGEST_NEWS = 8;
const SCREENSHOT = /github\.com\/user-attachments\/|user-images\.githubusercontent\.com\//;
const REPORT_OPENING = /^.{0,160}(?:.*\n+.{0,160})?/;

/**
 * Whether a comment waits for an answer: it asks for something, finds fault or puts a question.
 * Praise, news, commands to bots and cheers such as "Nice, we need this" do not.
 */
export function makesRequest(text: string): boolean {
  const { clauses, suggestions } = parseComment(text);
  if (suggestions.length > 0 || clauses.some(waitsForAnswer)) return true;
  return statesFinding({ text, channel: 'issue_comment', isReply: false });
}

/**
 * Whether it is nothing but approval, thanks, cheers, news of work done and commands to bots. The
 * gate never sees what is dropped, so each part has to be known as idle: "Do not merge" is not.
 */
export function isPleasantry(text: string): boolean {
  const { clauses, suggestions, code } = parseComment(text);
  if (suggestions.length + code.length > 0 || THUMBS_DOWN.test(text)) return false;
  if (VETO.test(text)) return false;
  if (isCheerOnly(text)) return true;
  if (clauses.some(waitsForAnswer)) return false;
  if (clauses.length === 0) return !SCREENSHOT.test(text);
  // A kind first word says nothing of the rest: "Thanks, the last page comes out empty".
  const parts = clauses.flatMap(({ text: clause }) => clause.split(ASIDE).flatMap(clausesOf));
  const isWord = ({ text: part }: Clause): boolean =>
    !part.includes(' ') && !RESERVATION.test(part);
  return parts.every((part) => isIdle(part) || (isWord(part) && parts.some(isIdle)));
}

/** Whether a machine that is no known reviewer raises a point, and does not just report or answer. */
export function raisesPoint(text: string): boolean {
  const [opening = ''] = REPORT_OPENING.exec(text) ?? [];
  if (REPORT_TOPIC.test(opening) || isTableOfResults(text)) return false;
  // An answer opens with what was done. A finding that quotes code opens with what is wrong.
  if (opensWithQuotation(text)) return parseComment(text).clauses.slice(0, 1).some(waitsForAnswer);
  return makesRequest(text) || PLACE_IN_FILE.test(text);
}

function isTableOfResults(text: string): boolean {
  return text.split('\n').filter((line) => RESULT_ROW.test(line)).length >= 3;
}

/** "Please rebase" finds no fault in the code, but it waits for an answer all the same. */
function waitsForAnswer(clause: Clause): boolean {
  const { act, text } = clause;
  if (act === 'cheer') return false;
  if (act === 'errand' || act === 'nudge') return true;
  const mayAsk = act === 'process' || act === 'rebuttal';
  return isCritical(clause) || isQuestion(text) || (mayAsk && isRequest(plainOf(text)));
}

function isIdle({ act, text }: Clause): boolean {
  const words = text.replace(ONCE_CHECKS_PASS, '');
  if (RESERVATION.test(words)) return false;
  if (IDLE_ACTS.includes(act) || PRAISE.test(words)) return true;
  return act === 'status' && words.split(' ').length <= LONGEST_NEWS;
}
