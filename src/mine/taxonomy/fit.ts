import { findPhrases, indexPhrases, type PhraseIndex } from './phrases.js';
import { type Remark, readRemark } from './reading.js';
import type { Topic } from './taxonomy.js';

export interface Fit {
  topic: Topic;
  /** The topic's place in the list. */
  index: number;
  score: number;
  reason: string;
}

const indexes = new WeakMap<readonly Topic[], PhraseIndex<number>>();

/** The topics that a remark fits, in their own order. */
export function fitsOf(topics: readonly Topic[], remark: Remark): Fit[] {
  const index =
    indexes.get(topics) ??
    indexPhrases(
      topics.flatMap(({ keywords }, at) => keywords.map((k): [string, number] => [k, at])),
    );
  indexes.set(topics, index);
  const { words, spellings } = readRemark(remark);
  const hits = findPhrases(index, words);
  return topics.flatMap((topic, at) => {
    const own = hits.filter(({ value }) => value === at);
    const [first] = own;
    if (!first) return [];
    const reason = `says "${spellings.slice(first.start, first.end).join(' ')}"`;
    return [{ topic, index: at, score: own.length, reason }];
  });
}
