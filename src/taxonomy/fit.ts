import { CODE_MARK } from '../text/english/stems.js';
import { groupBy, sum, unique } from '../util/collections.js';
import { excerpt } from '../util/text.js';
import type { Remark } from './reading.js';
import { indexTopics, KEYWORD, type SignIndex } from './sign-index.js';
import { type Sign, signsIn } from './signs.js';
import type { Topic } from './taxonomy.js';

export interface Fit {
  topic: Topic;
  /** The topic's place in the list. */
  index: number;
  score: number;
  /** The strongest first. */
  signs: Sign[];
}

const SIGNS_TOLD = 2;
/** Each further sign adds less, so that many weak ones do not bury a strong one. */
const FADING = 0.5;

const TELLINGS: Record<Sign['source'], (quote: string) => string> = {
  words: (quote) => `says "${quote.replaceAll(`${CODE_MARK} `, '').replace(CODE_MARK, '…')}"`,
  example: (quote) => `is like the example "${quote}"`,
  suggestion: (quote) => `suggests an edit (${quote})`,
  path: (quote) => `is on ${quote}`,
  kind: (quote) => `is ${quote}`,
};

const indexes = new WeakMap<readonly Topic[], SignIndex>();

/** The topics that a remark fits, in the order of the list: those with a keyword's worth of signs. */
export function fitsOf(topics: readonly Topic[], remark: Remark): Fit[] {
  const signIndex = indexes.get(topics) ?? indexTopics(topics);
  indexes.set(topics, signIndex);
  return [...groupBy(signsIn(remark, signIndex), ({ topic }) => topic)]
    .filter(([, signs]) => sum(signs.map(({ points }) => points)) >= KEYWORD)
    .map(([index, found]) => {
      const signs = found.toSorted((a, b) => weightOf(b) - weightOf(a));
      const score = sum(signs.map((sign, rank) => weightOf(sign) * FADING ** rank));
      return { topic: topics[index] as Topic, index, score, signs };
    })
    .sort((a, b) => a.index - b.index);
}

export function reasonFor({ signs }: Fit): string {
  const tellings = signs
    .slice(0, SIGNS_TOLD)
    .map(({ source, quote }) => TELLINGS[source](excerpt(quote, 60)));
  return unique(tellings).join(' and ');
}

function weightOf({ points, emphasis }: Sign): number {
  return points * (1 + emphasis);
}
