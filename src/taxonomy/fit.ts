import { CODE_MARK } from '../text/english/stems.js';
import { groupBy, sum, unique } from '../util/collections.js';
import { excerpt } from '../util/text.js';
import { type CommentWords, type TopicInput, wordsOfComment } from './comment-words.js';
import { indexTopics, KEYWORD, type SignalIndex } from './signal-index.js';
import { signalsIn, type TopicSignal } from './signals.js';
import type { Topic } from './taxonomy.js';

export interface Fit {
  topic: Topic;
  /** The topic's place in the list. */
  index: number;
  score: number;
  /** The strongest first. */
  signals: TopicSignal[];
}

const SIGNALS_IN_REASON = 2;
/** Each further signal adds less, so that many weak ones do not bury a strong one. */
const DECAY = 0.5;

const REASONS: Record<TopicSignal['source'], (quote: string) => string> = {
  words: (quote) => `says "${quote.replaceAll(`${CODE_MARK} `, '').replace(CODE_MARK, '…')}"`,
  example: (quote) => `is like the example "${quote}"`,
  suggestion: (quote) => `suggests an edit (${quote})`,
  path: (quote) => `is on ${quote}`,
  kind: (quote) => `is ${quote}`,
};

const indexes = new WeakMap<readonly Topic[], SignalIndex>();

/** Each topic that has any signal in a comment, in the order of the list. */
export function matchesOf(
  topics: readonly Topic[],
  comment: TopicInput,
  words: CommentWords,
): Fit[] {
  const signalIndex = indexes.get(topics) ?? indexTopics(topics);
  indexes.set(topics, signalIndex);
  return [...groupBy(signalsIn(comment, words, signalIndex), ({ topic }) => topic)]
    .map(([index, found]) => {
      const signals = found.toSorted((a, b) => weightOf(b) - weightOf(a));
      const score = sum(signals.map((signal, rank) => weightOf(signal) * DECAY ** rank));
      return { topic: topics[index] as Topic, index, score, signals };
    })
    .sort((a, b) => a.index - b.index);
}

/** Whether the signals add up to a keyword's worth of points. */
export function isEnough({ signals }: Fit): boolean {
  return sum(signals.map(({ points }) => points)) >= KEYWORD;
}

/** The topics that a comment fits by their signals alone, in the order of the list. */
export function fitsOf(topics: readonly Topic[], comment: TopicInput): Fit[] {
  return matchesOf(topics, comment, wordsOfComment(comment)).filter(isEnough);
}

export function reasonFor(fit: Fit): string {
  const reasons = fit.signals
    .slice(0, SIGNALS_IN_REASON)
    .map(({ source, quote }) => REASONS[source](excerpt(quote, 60)));
  const found = unique(reasons).join(' and ');
  return isEnough(fit) ? found : `${found}, and reads like other comments in this topic`;
}

function weightOf({ points, emphasis }: TopicSignal): number {
  return points * (1 + emphasis);
}
