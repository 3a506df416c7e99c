import { anyOf, oneOf, regex } from './phrases.js';

export const HELPING_VERB = oneOf(`is are was were has have does do can cannot could may might must
  should will would needs?`);
export const DETERMINER = oneOf(
  'the an? this that these those its their my our your some all both',
);
export const PRONOUN = oneOf('i we you it they them there');
export const PREPOSITION = oneOf(`in on at by to for from with without into of as per via across
  after before about over under up out back`);
export const ADVERB = oneOf(String.raw`\w+ly now here too again also already above below`);
const CONJUNCTION = oneOf('and but or so that which where when while if until since because');

/** Where a sentence's main clause ends, or another's subject begins. */
const MAIN_CLAUSE_END = regex`[,;:(—–]|[.!?]\s| - |\b(?:${CONJUNCTION}|${PRONOUN})\b`;
const NO_NOUN_OR_VERB = regex`${PREPOSITION}|${ADVERB}|\w+ing`;
/** In letters of another script. Anything shorter is likely a word of thanks. */
const SHORTEST_REMARK = 12;

const MAIN_VERB = anyOf([
  {
    pattern: regex`(?<!\bto )(?:${HELPING_VERB}|\w+n't)\b`,
    matches: ['tests do not cover it', "field isn't read"],
    rejects: ['helper to do the parsing'],
  },
  {
    pattern: /(?:never|still|always|no longer) \w/,
    matches: ['lock never opens'],
  },
  {
    // A verb before its object, or a plural before its verb.
    pattern: regex`\w+[^\Wsui]s (?!${NO_NOUN_OR_VERB}\b)\w`,
    matches: ['field breaks clients', 'benchmarks show a slowdown'],
    rejects: ['tests for the pager', 'tests covering the pager', 'status check'],
  },
  {
    pattern: regex`\w+ (?<!\b${NO_NOUN_OR_VERB} )(?<!\bto \w+ )(?:the|an?|its) \w`,
    matches: ['code lost its comment'],
    rejects: ['note to the readme', 'docs to match the code'],
  },
  {
    pattern: /(?:fails|breaks|throws|looks|seems)\b/,
    matches: ['test fails on Windows'],
  },
]);

/** Split at sentence ends and line breaks, without the marks of lists and headings. */
export function sentencesOf(words: string): string[] {
  return words
    .split(/(?<=[.?!])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。？！])|\n/)
    .map((sentence) => sentence.replace(/^(?:[\s#*_+-]|\d{1,2}[.)]|\[[ x]\])+/, '').trim())
    .filter((sentence) => sentence !== '');
}

/** Whether much of it is in a script such as Chinese or Cyrillic, which no model here can read. */
export function isInOtherScript(words: string): boolean {
  const others = words.match(/(?![\p{ASCII}\p{Script=Latin}])\p{L}/gu)?.length ?? 0;
  return others >= SHORTEST_REMARK && others > (words.match(/[a-z]/gi)?.length ?? 0) / 2;
}

export function isQuestion(sentence: string): boolean {
  return /[?？]\W{0,8}$/.test(sentence);
}

/** In lower case, without emphasis, and with the word "code" for each code span. */
export function plainOf(words: string): string {
  return words
    .replace(/`[^`\n]{1,300}`/g, 'code')
    .replaceAll('*', '')
    .toLowerCase();
}

/**
 * Whether the rest of a sentence holds its main verb, which makes the first word part of the
 * subject. "Added" is a verb before "tests for the pager", and is none before "tests do not run".
 */
export function holdsMainVerb(rest: string): boolean {
  const [mainClause = ''] = rest.split(MAIN_CLAUSE_END, 1);
  return MAIN_VERB.test(mainClause);
}
