import { alternatives } from './phrases.js';
import { termsOf } from './terms.js';

const HELPING_VERB = alternatives(`is, are, was, were, has, have, does, do, can, cannot, could, may,
  might, must, should, will, would, needs?`);
const NO_NOUN =
  alternatives(`${HELPING_VERB}, \\w+n't, never, not, no, only, still, always, also, now,
  and, or, but, so, as, at, by, for, from, if, in, into, of, on, to, with, without, when, which, that,
  the, an?, it, we, you, here, before, after`);
const WORD = String.raw`(?!${NO_NOUN}\b)[\w\x60.()$-]{1,60}\b\x60?`;
/** A word that ends like a verb is likelier to say something of the noun before it. */
const NOUN = `${WORD}(?<![^su]s|ed|ing|ly)`;

const DEFINITE = String.raw`\b(?:the|these|those) ${WORD}(?: ${NOUN}){0,2}|\b(?:this|that)(?: ${NOUN}){1,2}`;
const KNOWN_THING = new RegExp(DEFINITE, 'gi');
const OPENING_THING = new RegExp(
  String.raw`(?<=^|[.!?] |\n)(?:${DEFINITE}|(?:${WORD} ){1,4}(?=${HELPING_VERB}(?:n't)?\b))`,
  'gi',
);
/** A known thing later in a sentence may be part of what is said: "it ends up in the log". */
const IN_PASSING = 0.5;

/**
 * By key, from 0 to 1, how far a word only names what the writer speaks of: "the retry loop" of "the
 * retry loop never ends". Two comments on the same lines share these whatever they go on to say.
 */
export function topicOf(words: string): Map<string, number> {
  const keyed = (pattern: RegExp, share: number): [string, number][] =>
    (words.match(pattern) ?? []).flatMap(termsOf).map(({ key }) => [key, share]);
  return new Map([...keyed(KNOWN_THING, IN_PASSING), ...keyed(OPENING_THING, 1)]);
}
