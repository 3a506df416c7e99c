import type { Features } from '../../util/logistic.js';
import { onceForEach } from '../../util/remember.js';
import { plainOf } from './grammar.js';
import { stem } from './stems.js';

/** Features that all have one value. */
export interface WordFeatures {
  names: string[];
  value: number;
}

const TOKEN =
  /[+-]0(?!\w)|\p{sc=Han}|[\p{L}\p{N}]+(?:'\p{L}+)?|[?!:,@#]|\.(?!\S)|\n|\p{Extended_Pictographic}/gu;
const NAME = /\b(?=\w{0,80}(?:[a-z][A-Z]|_))\w+/g;
const COMMIT = /`?\b(?=[a-f]*\d)[\da-f]{7,40}\b`?/g;
const SENTENCE_END = new Set(['.', '?', '!', '\n']);
/** In characters. A comment shows what it is long before this. */
const LONGEST = 1100;
/** How much the words of a comment weigh together, beside a feature of its shape. */
const WORD_SCALE = 6;

const asMap = onceForEach((weights: Features) => new Map(Object.entries(weights)));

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
export function wordFeatures(tokens: string[]): WordFeatures {
  const names = new Set<string>();
  let previous = '^';
  for (const token of tokens) {
    if (token !== '\n') names.add(`:${token}`).add(`:${previous} ${token}`);
    previous = SENTENCE_END.has(token) ? '^' : token;
  }
  return { names: [...names], value: WORD_SCALE / Math.sqrt(names.size + 4) };
}

/** All features in one object, as fitting needs them. */
export function withWords({ names, value }: WordFeatures, others: Features): Features {
  const features: Record<string, number> = {};
  for (const name of names) features[name] = value;
  return Object.assign(features, others);
}

/** The weighted sum of `withWords`, without the slow making of an object with hundreds of keys. */
export function scoreWithWords(words: WordFeatures, others: Features, weights: Features): number {
  const byName = asMap(weights);
  let total = 0;
  for (const name in others) total += (others[name] ?? 0) * (byName.get(name) ?? 0);
  for (const name of words.names) total += words.value * (byName.get(name) ?? 0);
  return total;
}
