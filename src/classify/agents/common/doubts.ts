// A wider net than `unaccounted.ts` casts, for a body that would otherwise pass as a clean review.
// It goes by the shapes in which any reviewer objects: a mark, a label, a heading, a score or a count.
// In a walkthrough or beside findings these would be too common to mean anything.
import type { Line } from '../../../text/markdown/parse.js';
import { wordsOf } from '../../../text/markdown/words.js';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const LEVEL =
  anyOf(`critical blocker blocking severe serious fatal urgent high major medium moderate
  minor low nit p[0-4] s[0-4] sev-?[0-4] kritisch critique crítico 严重 重大 高危`);
const FAULT = anyOf(`finding issue problem concern bug defect error warning vulnerabilit(?:y|ie)
  blocker nitpick suggestion recommendation`);
const TO_DO = String.raw`(?:(?:must|should|(?:\w+ )?to)[ -](?:fix|address)|(?:required|requested|suggested|recommended) (?:changes|fixes)|action items)`;
const COUNT = '(?:[1-9]\\d?|one|two|three)';
const LABEL = String.raw`(?:${LEVEL}|${FAULT}(?: #?\d{1,3})?|${TO_DO}|important)`;

/** Matched against a line's bare words. */
const IN_WORDS = [
  // "[error] …", "issue 2: …", "sev1 - …"
  new RegExp(
    String.raw`^(?:\[(?:${LABEL}|security)\] |${LABEL}(?:[:：] ?| [—–-] ))(?!none\b|0\b)\S`,
  ),
  // "The loop never ends — high"
  new RegExp(` [—–] ${LEVEL}$`),
  // "High: 0 · Medium: 2"
  new RegExp(`(?:^|[,·|] )(?:${LEVEL}|${FAULT}s): [1-9]`),
  // "I found 2 potential problems", "There is one blocking issue"
  new RegExp(
    String.raw`(?<!n't |not |never )\b(?:(?:found|identified|spotted) (?:an?|several|some|${COUNT})|there (?:is|are) ${COUNT}) (?:[\w-]+ ){0,2}${FAULT}s?\b(?! (?:that was|which was|fixed|addressed))`,
  ),
  // "Score: 2/10", "Importance: 9/10"
  /^(?:\w+ )?(?:score|rating): [0-2]\/5|^(?:\w+ )?(?:score|rating): [0-5]\/10\b|^importance: [5-9]/,
  // "Risk level: High"
  /^(?:\w+ )?(?:risk|impact)(?: level)?: (?:high|critical|severe)\b/,
  // "Safe to merge? No"
  /^(?:(?:ready|safe|ok) to merge|mergeable|approved?)[:?]+ not?\b/,
  // "Decision: Reject"
  /^(?:\w+ )?(?:result|decision|assessment|status|conclusion|outcome|overall): (?:fail|reject|block|hold|needs?\b|not\b|incorrect|unsafe)/,
  // "It should not be merged", "I am requesting changes"
  /\b(?:should|must|can) ?(?:not|n't) be merged|\bi(?: am|'m)? (?:request(?:ing)?|recommend) changes/,
  // "src/pager.ts:41 never ends", "src/pager.ts, line 41: …"
  /^[\w./-]{1,200}\.[a-z]{1,10}(?::|#l|, line )\d{1,7}(?:-l?\d{1,7})?(?::? [a-z]|$)/,
];

/** A level that is set off by capitals, emphasis, a tag or a badge; or a cross after a label. */
const SET_OFF = [
  /^[\w *]{2,30}[:?][* ]*(?:❌|⛔|🛑)/u,
  /^(?:CRITICAL|BLOCKER|HIGH|MAJOR|MEDIUM|MINOR|ERROR|WARNING|BUG|P[0-4]) +[A-Z`]/,
  new RegExp(String.raw`^(?:\*\*|<\w+>)${LEVEL}(?:\*\*|<\/\w+>) +\S`, 'i'),
  new RegExp(String.raw`\/badge\/(?:(?:severity|priority)-)?${LEVEL}-`, 'i'),
];
const ALARM =
  /^(?:#+ )?(?:⚠|❌|🚨|🐛|🐞|⛔|🛑|🚫|❗|‼|:(?:warning|x|red_circle|rotating_light|bug|no_entry):|\[!(?:CAUTION|WARNING)\])/u;
/** Vendors warn of their own troubles with the same marks. */
const ABOUT_SERVICE =
  /\b(?:review\w*|tools?|plan|trial|credits?|quota|limits?|billing|configur\w+|sunset|deprecated)\b/;

const REFUSAL =
  /^(?:not ready|blocked|rejected|\w+ (?:required|needed)|needs? \w+(?: \w+)?|approved? with \w+)\W*$/;
const SECTION = new RegExp(
  String.raw`^(?:(?:(?!no |fix|resolved|related|linked)\w+ )?${FAULT}s|${TO_DO}|risks|important):?$`,
);
/** A column in which any text but "None" is a remark on the code. */
export const REMARK_COLUMN = /^(?:comments?|risks?|feedback|fix)$/;
const LIST_MARKS = /^[\s>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?(?:\[[ x]\] )?/;

/** Whether a line may object to the change. `content` is the words under it, if they say anything. */
export function raisesDoubt({ text }: Line, isTitle: boolean, content?: string): boolean {
  const start = text.replace(LIST_MARKS, '');
  const words = wordsOf(start).replace(/^\d{1,3}\. /, '');
  if (IN_WORDS.some((shape) => shape.test(words))) return true;
  if (SET_OFF.some((shape) => shape.test(start))) return true;
  if (ALARM.test(start)) {
    const said = /^\[!/.test(start) ? content : words;
    return (
      said !== undefined && said !== '' && !ABOUT_SERVICE.test(said) && !/^(?:no|0) /.test(said)
    );
  }
  return isTitle && (REFUSAL.test(words) || (SECTION.test(words) && content !== undefined));
}
