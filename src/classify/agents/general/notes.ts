import { wordsOf } from '../../../text/markdown/words.js';
import type { AgentPost, Reading } from '../adapter.js';
import type { Body } from '../common/body.js';
import { bare, reviewSummary } from '../common/readings.js';
import { SIGNATURE } from './signatures.js';

const NOTHING = String.raw`(?:no|0) (?:\w+ ){0,2}(?:issues?|problems|findings|concerns|comments|bugs|suggestions)(?: (?:were |was )?(?:found|detected|identified))?`;
const NONE = new RegExp(String.raw`^\(?(?:none|n\/a|${NOTHING})[.)]{0,2}$`);
const CLEAN = new RegExp(
  `(?:^|[:,\\]—–-] )(?:lgtm|(?:this |everything |all )?looks good(?: to me)?|all good|approved|nothing to (?:report|flag)|(?:(?:i )?found )?${NOTHING})(?: (?:in|for|with) th\\w+ [\\w ]{2,20})?[.!]?$`,
);
const HARMLESS =
  /^\W*(?:thanks?|nice|great|good|well done)\b|\b(?:review|check|scan)(?:ed|ned)?\b|^[^.!?]{0,30}$/;
const CAVEAT = /\b(?:but|however|except|although|though|must|should|needs?)\b/;
const SKIPPED =
  /\breview (?:was )?skipped|\bskipp(?:ed|ing) (?:this |the )?review|\b(?:rate|usage|quota) limit(?:ed|s? (?:has been |was )?(?:reached|exceeded))|\bquota (?:exceeded|exhausted)|too large to review/;
const FAILED =
  /\breview (?:has )?(?:failed|timed out)|\b(?:failed|unable) to (?:complete|review)|\bcould(?: not|n't) (?:complete|review)|\bencountered an error|^something went wrong/;
const WALKTHROUGH = /^(?:pr |pull request )?(?:summary|walkthrough|description)\b/;
const SHORT_NOTE_LINES = 4;

/** Whether the text only fills an empty section, as "None." does. */
export function saysNone(text: string): boolean {
  return NONE.test(wordsOf(text));
}

/** A review body or a comment that lists no findings. Undefined if its meaning is not plain. */
export function readNote(body: Body, { channel, threadCount }: AgentPost): Reading | undefined {
  if (threadCount > 0) return reviewSummary();
  const opening = body.phrases.slice(0, SHORT_NOTE_LINES).map(({ words }) => words);
  if (opening.some((words) => SKIPPED.test(words))) return bare('skipped');
  if (opening.some((words) => FAILED.test(words))) return bare('failed');
  if (isClean(body)) return bare('clean');
  const isWalkthrough = channel === 'issue_comment' && WALKTHROUGH.test(opening[0] ?? '');
  return isWalkthrough ? bare('summary') : undefined;
}

/** Only a short note that says nothing else is clean: kind words often stand beside findings. */
function isClean({ phrases, lines }: Body): boolean {
  const own = phrases.filter(({ words }) => !SIGNATURE.test(words));
  if (own.length > SHORT_NOTE_LINES || lines.some(({ folded }) => folded)) return false;
  const sentences = own.flatMap(({ words }) => words.split(/(?<=[.!?]) /));
  const others = sentences.filter((sentence) => !CLEAN.test(sentence));
  const hasCaveat = sentences.some((sentence) => CAVEAT.test(sentence));
  return (
    !hasCaveat && others.length < sentences.length && others.every((one) => HARMLESS.test(one))
  );
}
