import type { WordRun } from '../text/english/stems.js';
import { type CommentWords, type TopicInput, tellingWords } from './comment-words.js';
import { findPhrases, type PhraseHit } from './phrases.js';
import {
  type Example,
  KEYWORD,
  type SignalIndex,
  signalName,
  type TopicPoints,
} from './signal-index.js';

/** One thing about a comment that speaks for a topic, such as a keyword or its file's path. */
export interface TopicSignal extends TopicPoints {
  /** A tie-breaker among topics that fit, at most about 1: more for long, unbroken, early phrases. */
  emphasis: number;
  source: 'words' | 'example' | 'suggestion' | 'path' | 'kind';
  quote: string;
}

/** More points than any words can score. */
const DECISIVE = 100;
/** A comment is like an example when the cosine of their sets of words is at least this. */
const LEAST_SIMILARITY = 0.6;
/** A comment makes its point in about this many words. After them a hint counts half. */
const OPENING_WORDS = 40;

/** No signal depends on another topic, so adding a topic changes none of the others' scores. */
export function signalsIn(
  { path, kind }: TopicInput,
  { clauses, suggestion }: CommentWords,
  index: SignalIndex,
): TopicSignal[] {
  const signals = [...phraseSignals(clauses, index), ...exampleSignals(clauses, index)];
  index.topics.forEach(({ suggestions, kinds }, topic) => {
    if (suggestion && suggestions.includes(suggestion)) {
      signals.push({
        topic,
        name: signalName('suggestion', suggestion),
        points: KEYWORD,
        emphasis: 0.5,
        source: 'suggestion',
        quote: suggestion,
      });
    }
    if (kind && kinds.includes(kind)) {
      const name = signalName('kind', kind);
      signals.push({ topic, name, points: DECISIVE, emphasis: 0, source: 'kind', quote: kind });
    }
  });
  for (const { topic, name, points, matches } of index.paths) {
    if (path && matches(path)) {
      signals.push({ topic, name, points, emphasis: 0.8, source: 'path', quote: path });
    }
  }
  return signals;
}

/** Each phrase counts once, and each word counts once for a topic. */
function phraseSignals(clauses: WordRun[], { phrases }: SignalIndex): TopicSignal[] {
  const counted = new Set<TopicPoints>();
  const signals: TopicSignal[] = [];
  let offset = 0;
  for (const clause of clauses) {
    const hits = findPhrases(phrases, clause).sort(
      (a, b) => b.value.points - a.value.points || b.length - a.length,
    );
    const kept: PhraseHit<TopicPoints>[] = [];
    for (const hit of hits) {
      if (!counted.has(hit.value) && !kept.some((other) => overlaps(hit, other))) kept.push(hit);
      counted.add(hit.value);
    }
    for (const hit of kept) signals.push(signalOf(hit, clause, offset));
    offset += clause.words.length;
  }
  return signals;
}

function overlaps(a: PhraseHit<TopicPoints>, b: PhraseHit<TopicPoints>): boolean {
  return a.value.topic === b.value.topic && a.start < b.end && b.start < a.end;
}

function signalOf(hit: PhraseHit<TopicPoints>, clause: WordRun, offset: number): TopicSignal {
  const { value, start, end, length } = hit;
  const depth = (offset + start) / OPENING_WORDS;
  const skipped = end - start - length;
  return {
    topic: value.topic,
    name: value.name,
    points: depth > 1 && value.points < KEYWORD ? value.points / 2 : value.points,
    emphasis: 0.8 / (1 + 2 * depth) + 0.15 * (Math.min(length - 1, 2) - skipped),
    source: 'words',
    quote: clause.spellings.slice(start, end).join(' '),
  };
}

function exampleSignals(clauses: WordRun[], { examples }: SignalIndex): TopicSignal[] {
  const words = tellingWords(clauses);
  const shared = new Map<Example, number>();
  for (const word of words) {
    for (const { example } of examples.get(word) ?? []) {
      shared.set(example, (shared.get(example) ?? 0) + 1);
    }
  }
  const signals: TopicSignal[] = [];
  for (const [{ topic, text, size }, count] of shared) {
    const similarity = count / Math.sqrt(size * words.length);
    if (similarity < LEAST_SIMILARITY || count < Math.min(2, size)) continue;
    const points = (KEYWORD * similarity) / LEAST_SIMILARITY;
    const name = signalName('example', text);
    signals.push({ topic, name, points, emphasis: similarity, source: 'example', quote: text });
  }
  return signals;
}
