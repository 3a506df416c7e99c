import type { Features } from '../../util/logistic.js';
import { plainOf } from './grammar.js';
import { stem } from './stems.js';

const TOKEN =
  /[+-]0(?!\w)|\p{sc=Han}|[\p{L}\p{N}]+(?:'\p{L}+)?|[?!:,@#]|\.(?!\S)|\n|\p{Extended_Pictographic}/gu;
const NAME = /\b(?=\w{0,80}(?:[a-z][A-Z]|_))\w+/g;
const COMMIT = /`?\b(?=[a-f]*\d)[\da-f]{7,40}\b`?/g;
const SENTENCE_END = new Set(['.', '?', '!', '\n']);
/** In characters. A comment shows what it is long before this. */
const LONGEST = 1100;
/** How much the words of a comment weigh together, beside a feature of its shape. */
const WORD_SCALE = 6;

/** The stems and the punctuation of a writer's own words, with one token for all names of a sort. */
export function tokensOf(words: string): string[] {
  const general = words
    .slice(0, LONGEST)
    .replace(COMMIT, 'sha')
    .replace(/@[\w-]+/g, '@')
    .replace(NAME, 'code');
  return (plainOf(general).replace(/\d+/g, '0').match(TOKEN) ?? []).map(stem);
}

/** Each word and each pair of words, scaled so that a long text weighs little more than a short one. */
export function wordFeatures(tokens: string[]): Features {
  const names = new Set<string>();
  let previous = '^';
  for (const token of tokens) {
    if (token !== '\n') names.add(`:${token}`).add(`:${previous} ${token}`);
    previous = SENTENCE_END.has(token) ? '^' : token;
  }
  const features: Record<string, number> = {};
  const value = WORD_SCALE / Math.sqrt(names.size + 4);
  for (const name of names) features[name] = value;
  return features;
}
