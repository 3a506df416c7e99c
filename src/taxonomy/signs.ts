import type { WordRun } from '../text/english/stems.js';
import { findPhrases, type PhraseHit } from './phrases.js';
import { type Remark, readRemark } from './reading.js';
import { type Cue, type Example, KEYWORD, type SignIndex } from './sign-index.js';
import { tellingWords } from './terms.js';

/** One thing about a remark that speaks for a topic. */
export interface Sign extends Cue {
  /** At most about 1. Among topics that fit, longer, tighter and earlier phrases tip the balance. */
  emphasis: number;
  source: 'words' | 'example' | 'suggestion' | 'path' | 'kind';
  quote: string;
}

const DECISIVE = 100;
/** The cosine of two sets of words from which a remark is like an example. */
const LIKENESS = 0.6;
/** A comment makes its point in about this many words. After them a hint counts half. */
const OPENING_WORDS = 40;

/** No sign depends on any topic but its own. */
export function signsIn(remark: Remark, index: SignIndex): Sign[] {
  const { clauses, suggestion } = readRemark(remark);
  const { path, kind } = remark;
  const signs = [...phraseSigns(clauses, index), ...exampleSigns(clauses, index)];
  index.topics.forEach(({ suggestions, kinds }, topic) => {
    if (suggestion && suggestions.includes(suggestion)) {
      signs.push({
        topic,
        points: KEYWORD,
        emphasis: 0.5,
        source: 'suggestion',
        quote: suggestion,
      });
    }
    if (kind && kinds.includes(kind)) {
      signs.push({ topic, points: DECISIVE, emphasis: 0, source: 'kind', quote: kind });
    }
  });
  for (const { topic, points, matches } of index.paths) {
    if (path && matches(path)) {
      signs.push({ topic, points, emphasis: 0.8, source: 'path', quote: path });
    }
  }
  return signs;
}

/** Each phrase counts once, and each word counts once for a topic. */
function phraseSigns(clauses: WordRun[], { phrases }: SignIndex): Sign[] {
  const counted = new Set<Cue>();
  const signs: Sign[] = [];
  let offset = 0;
  for (const clause of clauses) {
    const hits = findPhrases(phrases, clause).sort(
      (a, b) => b.value.points - a.value.points || b.length - a.length,
    );
    const kept: PhraseHit<Cue>[] = [];
    for (const hit of hits) {
      if (!counted.has(hit.value) && !kept.some((other) => overlaps(hit, other))) kept.push(hit);
      counted.add(hit.value);
    }
    for (const hit of kept) signs.push(signOf(hit, clause, offset));
    offset += clause.words.length;
  }
  return signs;
}

function overlaps(a: PhraseHit<Cue>, b: PhraseHit<Cue>): boolean {
  return a.value.topic === b.value.topic && a.start < b.end && b.start < a.end;
}

function signOf(hit: PhraseHit<Cue>, clause: WordRun, offset: number): Sign {
  const { value, start, end, length } = hit;
  const depth = (offset + start) / OPENING_WORDS;
  const skipped = end - start - length;
  return {
    topic: value.topic,
    points: depth > 1 && value.points < KEYWORD ? value.points / 2 : value.points,
    emphasis: 0.8 / (1 + 2 * depth) + 0.15 * (Math.min(length - 1, 2) - skipped),
    source: 'words',
    quote: clause.spellings.slice(start, end).join(' '),
  };
}

function exampleSigns(clauses: WordRun[], { examples }: SignIndex): Sign[] {
  const words = tellingWords(clauses);
  const shared = new Map<Example, number>();
  for (const word of words) {
    for (const { example } of examples.get(word) ?? []) {
      shared.set(example, (shared.get(example) ?? 0) + 1);
    }
  }
  const signs: Sign[] = [];
  for (const [{ topic, text, size }, count] of shared) {
    const likeness = count / Math.sqrt(size * words.length);
    if (likeness < LIKENESS || count < Math.min(2, size)) continue;
    const points = (KEYWORD * likeness) / LIKENESS;
    signs.push({ topic, points, emphasis: likeness, source: 'example', quote: text });
  }
  return signs;
}
