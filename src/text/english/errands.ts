import { anyOf, oneOf, regex } from './phrases.js';

const CHECKS = oneOf(`ci build pipeline checks tests? lint(?:er|ing)?`);
/** Words that say nothing of what is wrong. */
const FILLER =
  /(?: (?:errors?|failures?|issues?|again|now|first|too|please|before \w+ ?\w*|on this pr))*/;
const END = regex`${FILLER}(?:\W*$|,| and\b)`;

/** Asks for something around the change: a rebase, or CI mended with no word of what is wrong. */
export const ERRAND = anyOf([
  {
    pattern:
      /(?<!git |after (?:the |a )?|the )rebase\b|(?:merge|(?:resolve|fix|has) (?:the )?) ?conflicts|merge (?:in )?(?:main|master)\b|squash (?:\w+ ){0,2}commits/,
    matches: ['Please rebase', 'Fix the merge conflicts', 'Can you squash the commits?'],
    rejects: ['It broke after the rebase', 'I rebased it'],
  },
  {
    pattern: regex`(?:fix|look (?:at|into)) (?:the |these |your )?(?:failing |broken |unit |\w+/)?${CHECKS}${END}`,
    matches: ['Please fix the failing tests', 'Fix CI before merging.'],
    rejects: ['Fix the test to use a fake clock'],
  },
  {
    pattern: regex`^(?:\S+ ){0,4}${CHECKS} (?:is |are )?(?:still )?(?:fail\w*|broken|red|not passing)${END}`,
    matches: ['CI is red', 'Some tests are still failing, can you look?'],
    rejects: ['The build fails on Windows because of the path'],
  },
]);
