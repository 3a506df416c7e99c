import { anyOf, oneOf, regex } from './phrases.js';
import { keyOf, termsOf } from './terms.js';

const CHECK_WORDS = 'ci build pipeline job check test lint linter';
const CHECKS = regex`${oneOf(CHECK_WORDS)}(?:s|ing)?\b`;
/** "The formatting checks" says which of them fail, and not why. */
const NAMED_CHECK = regex`(?<!\S)(?:[\w/]+ )?[\w/]+[ /]${CHECKS}`;

const BRANCH_ERRAND = anyOf([
  {
    pattern: /(?<!git |after (?:the |a )?|the )rebase\b|squash (?:\w+ ){0,2}commits/,
    matches: ['Please rebase', 'Can you squash the commits?'],
    rejects: ['It broke after the rebase', 'I rebased it'],
  },
  {
    pattern: /(?:merge|(?:resolve|fix|has) (?:the )?) ?conflicts|merge (?:in )?(?:main|master)\b/,
    matches: ['Fix the merge conflicts', 'Please merge main'],
  },
  { pattern: /sign (?:the|our) (?:cla|dco)\b/, matches: ['Please sign the CLA'] },
]);

const TROUBLE = anyOf([
  {
    pattern: regex`${CHECKS}.{0,30}\b(?:fail(?:s|ed|ing|ures?)|broken|red|unhappy|not passing)\b|conflicts\b`,
    matches: ['CI is red', 'Some tests are still failing', 'Conflicts'],
    rejects: ['This test should fail'],
  },
  {
    pattern: regex`(?:fix|look (?:at|into)) .{0,30}\b${CHECKS}|(?:make|get) (?:the )?${CHECKS} (?:to )?(?:pass|green)`,
    matches: ['Please fix the failing tests', 'Get CI green'],
    rejects: ['CI is green'],
  },
]);

/** Words that say nothing of what is wrong. */
const VAGUE = new Set(
  `${CHECK_WORDS} unit fail broken red unhappy conflict resolve green pass error get first merge push`
    .split(' ')
    .map(keyOf),
);

/**
 * Whether a clause asks for something around the change: a rebase, or CI mended with no word of what
 * is wrong. "The build fails" does, and "The build fails on Windows" names a defect.
 */
export function asksForErrand(clause: string): boolean {
  if (BRANCH_ERRAND.test(clause)) return true;
  const isVague = (part: string): boolean =>
    termsOf(part.replace(NAMED_CHECK, '')).every(({ key }) => VAGUE.has(key));
  return clause.split(/, | and /).some((part) => TROUBLE.test(part) && isVague(part));
}
