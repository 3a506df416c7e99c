import { HELPING_VERB } from './grammar.js';
import { anywhere, oneOf, regex } from './phrases.js';
import { termsOf } from './terms.js';

const NO_NOUN = oneOf(String.raw`\w+n't never not no only still always also now and or but so as at
  by for from if in into of on to with without when which that the an? it we you here before after`);
const WORD = regex`(?!(?:${HELPING_VERB}|${NO_NOUN})\b)[\w\x60.()$-]{1,60}\b\x60?`;
/** A word that ends like a verb is likelier to say something of the noun before it. */
const NOUN = regex`${WORD}(?<![^su]s|ed|ing|ly)`;

const KNOWN_THING = anywhere([
  {
    pattern: regex`\b(?:the|these|those) ${WORD}(?: ${NOUN}){0,2}`,
    matches: ['It skips the retry loop'],
  },
  {
    pattern: regex`\b(?:this|that)(?: ${NOUN}){1,2}`,
    matches: ['Drop this check'],
    rejects: ['This leaks'],
  },
]);
const OPENING_THING = anywhere([
  {
    pattern: regex`(?<=^|[.!?] |\n)(?:${KNOWN_THING}|(?:${WORD} ){1,4}(?=${HELPING_VERB}(?:n't)?\b))`,
    matches: ['The retry loop never ends', 'Page size is fixed'],
    rejects: ['It skips the retry loop'],
  },
]);
/** A known thing later in a sentence may be part of what is said: "it ends up in the log". */
const IN_PASSING = 0.5;

/**
 * By key, from 0 to 1, how far a word only names what the writer speaks of: "the retry loop" of "the
 * retry loop never ends". Two comments on the same lines share these whatever they go on to say.
 */
export function subjectShares(words: string): Map<string, number> {
  const keyed = (pattern: RegExp, share: number): [string, number][] =>
    (words.match(new RegExp(pattern, 'gi')) ?? []).flatMap(termsOf).map(({ key }) => [key, share]);
  return new Map([...keyed(KNOWN_THING, IN_PASSING), ...keyed(OPENING_THING, 1)]);
}
