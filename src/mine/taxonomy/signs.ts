import picomatch from 'picomatch';
import { groupBy, unique } from '../../util/collections.js';
import { findPhrases, indexPhrases, type PhraseIndex } from './phrases.js';
import { type Remark, readRemark } from './reading.js';
import type { Topic } from './taxonomy.js';
import { isTelling, type Sentence } from './words.js';

/** One thing about a remark that speaks for a topic. */
export interface Sign {
  /** The topic's place in its list. */
  topic: number;
  /** A hint is worth 1, a keyword 2. */
  points: number;
  /** From 0 to 1. Among topics that fit, longer and earlier phrases tip the balance. */
  emphasis: number;
  source: 'words' | 'example' | 'suggestion' | 'path' | 'kind';
  quote: string;
}

interface Cue {
  topic: number;
  points: number;
}

interface Example {
  topic: number;
  text: string;
  size: number;
}

/** A list of topics, arranged so that a remark is read once for all of them. */
export interface SignIndex {
  topics: readonly Topic[];
  phrases: PhraseIndex<Cue>;
  examples: Map<string, { word: string; example: Example }[]>;
  paths: { topic: number; matches: (path: string) => boolean }[];
}

export const HINT = 1;
export const KEYWORD = 2;
const DECISIVE = 100;
/** A word that only one of a topic's texts uses may be there by chance. */
const PASSING_WORD = 2 / 3;
/** The cosine of two sets of words from which a remark is like an example. */
const LIKENESS = 0.55;

export function indexTopics(topics: readonly Topic[]): SignIndex {
  const phrases = topics.flatMap((topic, at) =>
    cuesOf(topic).map(([text, points]): [string, Cue] => [text, { topic: at, points }]),
  );
  const exampleWords = topics.flatMap(({ examples }, topic) =>
    examples.flatMap((text) => {
      const words = tellingWords(sentencesOf(text));
      const example = { topic, text, size: words.length };
      return words.map((word) => ({ word, example }));
    }),
  );
  const paths = topics.flatMap(({ paths: globs }, topic) =>
    globs.length === 0 ? [] : [{ topic, matches: picomatch(globs, { dot: true, nocase: true }) }],
  );
  const examples = groupBy(exampleWords, ({ word }) => word);
  return { topics, phrases: indexPhrases(phrases), examples, paths };
}

/** No sign depends on any topic but its own. */
export function signsIn(remark: Remark, index: SignIndex): Sign[] {
  const { sentences, suggestion } = readRemark(remark);
  const { path, kind } = remark;
  const signs = [...phraseSigns(sentences, index), ...exampleSigns(sentences, index)];
  index.topics.forEach(({ suggestions, kinds }, topic) => {
    if (suggestion && suggestions.includes(suggestion)) {
      signs.push({ topic, points: KEYWORD, emphasis: 0, source: 'suggestion', quote: suggestion });
    }
    if (kind && kinds.includes(kind)) {
      signs.push({ topic, points: DECISIVE, emphasis: 0, source: 'kind', quote: kind });
    }
  });
  for (const { topic, matches } of index.paths) {
    if (path && matches(path)) {
      signs.push({ topic, points: HINT, emphasis: 1, source: 'path', quote: path });
    }
  }
  return signs;
}

export function tellingWords(sentences: Sentence[]): string[] {
  return unique(sentences.flatMap(({ words }) => words.filter(isTelling)));
}

function sentencesOf(text: string): Sentence[] {
  return readRemark({ text, path: null }).sentences;
}

function cuesOf(topic: Topic): [phrase: string, points: number][] {
  if (topic.keywords.length + topic.hints.length === 0) return derivedCues(topic);
  return [
    ...topic.keywords.map((phrase): [string, number] => [phrase, KEYWORD]),
    ...topic.hints.map((phrase): [string, number] => [phrase, HINT]),
  ];
}

/** A topic without phrases of its own gets them from its title, definition and examples. */
function derivedCues({ title, definition, examples }: Topic): [phrase: string, points: number][] {
  const terms = [title, definition, ...examples].flatMap((text, at) => {
    const own = termsOf(sentencesOf(text));
    return at === 0 ? [...own, ...own] : own;
  });
  return [...groupBy(terms, ({ key }) => key).values()].map((uses) => {
    const { phrase, length } = uses[0] as Term;
    const isRepeated = uses.length > 1;
    if (length === 1) return [phrase, uses.length > 2 ? KEYWORD : isRepeated ? HINT : PASSING_WORD];
    return [phrase, KEYWORD];
  });
}

export interface Term {
  /** Its words without their endings. */
  key: string;
  phrase: string;
  length: number;
}

/** Each telling word, and each pair of them that stand side by side, once. */
export function termsOf(sentences: Sentence[]): Term[] {
  const terms = new Map<string, Term>();
  for (const { words, spellings } of sentences) {
    words.forEach((_, start) => {
      for (const length of [1, 2]) {
        const run = words.slice(start, start + length);
        if (run.length < length || !run.every(isTelling)) return;
        const key = run.join(' ');
        terms.set(key, { key, phrase: spellings.slice(start, start + length).join(' '), length });
      }
    });
  }
  return [...terms.values()];
}

/** Each phrase counts once, and each word counts once for a topic. */
function phraseSigns(sentences: Sentence[], { phrases }: SignIndex): Sign[] {
  const counted = new Set<Cue>();
  return sentences.flatMap((sentence, position) => {
    const hits = findPhrases(phrases, sentence).sort(
      (a, b) => b.value.points - a.value.points || b.length - a.length,
    );
    const kept: typeof hits = [];
    for (const hit of hits) {
      const overlaps = kept.some(
        ({ value, start, end }) =>
          value.topic === hit.value.topic && start < hit.end && hit.start < end,
      );
      if (!overlaps && !counted.has(hit.value)) kept.push(hit);
      counted.add(hit.value);
    }
    return kept.map(
      ({ value, start, end, length }): Sign => ({
        topic: value.topic,
        points: value.points,
        emphasis: (Math.min(length - 1, 2) / 2 + 1 / (1 + position)) / 2,
        source: 'words',
        quote: sentence.spellings.slice(start, end).join(' '),
      }),
    );
  });
}

function exampleSigns(sentences: Sentence[], { examples }: SignIndex): Sign[] {
  const words = tellingWords(sentences);
  const shared = new Map<Example, number>();
  for (const word of words) {
    for (const { example } of examples.get(word) ?? []) {
      shared.set(example, (shared.get(example) ?? 0) + 1);
    }
  }
  return [...shared].flatMap(([{ topic, text, size }, count]): Sign[] => {
    const likeness = count / Math.sqrt(size * words.length);
    if (likeness < LIKENESS || count < Math.min(2, size)) return [];
    return [{ topic, points: KEYWORD, emphasis: likeness, source: 'example', quote: text }];
  });
}
