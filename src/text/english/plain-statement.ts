import type { Clause } from './clauses.js';
import { anyOf, anyWordOf } from './phrases.js';

const LEAST_WORDS = 4;
const MOST_CLAUSES = 2;

/** An issue, a person or a link. */
const REFERENCE = /#\d|@\w|https?:/;

/** Speaks of people, plans, the past or the state of the work, as against what the software does. */
const OF_PROJECT = anyWordOf([
  {
    pattern: /^here|i|us|let's|(?<!\b(?:on|for) )m[ey]|was|were|(?:has|have) been|had|he|she/,
    matches: ['I was away'],
    rejects: ['It fails for me'],
  },
  {
    pattern: /team|folks|everyone|prs?|pull request|issues?|tickets?|release[sd]?/,
    matches: ['The team owns it'],
  },
  {
    pattern: /milestone|roadmap|backport\w*|cherry.pick\w*|deployed|staging/,
    matches: ['It is on the roadmap'],
  },
  {
    pattern: /land(?:s|ed)?|ship(?:s|ped|ping)?|ci|flake|green|plann?(?:ed|ing|s)?/,
    matches: ['CI is green'],
  },
  {
    pattern: /schedul\w+|discuss\w*|talked|meeting|standup|thread|context|proposal/,
    matches: ['We talked it over'],
  },
  {
    pattern:
      /knows?|assigned|(?:un)?blocks?|today|tomorrow|(?:next|this|last) (?:week|month|sprint|year)/,
    matches: ['It goes out today', 'Due next week'],
  },
  {
    pattern: /(?:mon|tues|wednes|thurs|fri)day|part of|piece of|ready|inline/,
    matches: ['Due on Thursday'],
  },
  {
    pattern:
      /(?:some|few|several|couple of|my) (?:\w+ ){0,2}(?:comments|remarks|notes|thoughts|suggestions|questions)/,
    matches: ['A few small remarks'],
  },
  {
    pattern: /looks?|wrote|visibility|supersed\w+|preview/,
    matches: ['It supersedes the old one'],
  },
]);

/** Tells of something that went well. */
const OF_GOOD = anyOf([
  {
    pattern: /good|great|nice|love|step forward|fine\b|better|clean|clear(?:er)?\b/,
    matches: ['It reads better'],
  },
  {
    pattern: /simple|easier|faster|smaller|improve|help|useful|welcome|happy|works\b/,
    matches: ['It starts faster'],
  },
  {
    pattern: /working|pass(?:es|ing)?\W*$|(?:tests?|checks?) (?:\w+ )?pass/,
    matches: ['The tests all pass'],
  },
  {
    pattern: /match(?:es)?\b|consistent|correct|as expected|resolved|addressed|fixed/,
    matches: ['It behaves as expected'],
  },
  { pattern: /solid|sound\b|saves|halves|no difference/, matches: ['This halves the bundle'] },
  {
    pattern: /without (?:\w+ )?(?:errors|problems|issues)|in line with|checks out/,
    matches: ['It runs without errors'],
  },
  {
    pattern: /same (?:approach|pattern|way)|unchanged|well\b/,
    matches: ['The output is unchanged'],
  },
]);

/**
 * Whether a comment only says what the software does: "This doubles the bundle size". No word marks
 * it as a fault, but people seldom tell an author what their change does unless it should not.
 */
export function isPlainStatement(text: string, clauses: Clause[]): boolean {
  if (clauses.length === 0 || clauses.length > MOST_CLAUSES) return false;
  return (
    clauses.every(
      ({ act, text }) => act === 'statement' && text.split(' ').length >= LEAST_WORDS,
    ) &&
    !REFERENCE.test(text) &&
    !OF_PROJECT.test(text) &&
    !OF_GOOD.test(text)
  );
}
