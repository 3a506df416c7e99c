import { spellingsOf, stem, wordsOf } from './words.js';

/** How many words `...` may pass over. */
const LONGEST_SKIP = 5;

interface Step {
  words: Set<string>;
  /** How many other words may come before it. */
  skip: number;
}

interface Phrase<T> {
  steps: Step[];
  value: T;
}

/** Phrases by each word that they can start with. */
export type PhraseIndex<T> = Map<string, Phrase<T>[]>;

export interface PhraseHit<T> {
  value: T;
  start: number;
  end: number;
  /** How many words of the phrase's own lie between. */
  length: number;
}

/** Why `text` is not a phrase, if it is not. In a phrase `a|b` is either word, `...` a few words. */
export function phraseProblem(text: string): string | undefined {
  if (stepsOf(text).length === 0) return 'has no words';
  if (/\s\||\|\s/.test(text)) return 'has a space beside "|"; write choices as add|write tests';
  const choices = text.split(/\s+/).flatMap((part) => (part.includes('|') ? part.split('|') : []));
  const compound = choices.find((choice) => spellingsOf(choice).length !== 1);
  return compound === undefined ? undefined : `has the choice "${compound}", which is not one word`;
}

export function indexPhrases<T>(phrases: [text: string, value: T][]): PhraseIndex<T> {
  const index: PhraseIndex<T> = new Map();
  for (const [text, value] of phrases) {
    const steps = stepsOf(text);
    for (const word of steps[0]?.words ?? []) {
      index.set(word, [...(index.get(word) ?? []), { steps, value }]);
    }
  }
  return index;
}

/** Every place in `words` where a phrase occurs, from left to right. */
export function findPhrases<T>(index: PhraseIndex<T>, words: string[]): PhraseHit<T>[] {
  const hits: PhraseHit<T>[] = [];
  words.forEach((word, start) => {
    for (const { steps, value } of index.get(word) ?? []) {
      const end = endOfMatch(steps, words, start);
      if (end !== undefined) hits.push({ value, start, end, length: steps.length });
    }
  });
  return hits;
}

function endOfMatch(steps: Step[], words: string[], start: number): number | undefined {
  let at = start;
  for (const { words: choices, skip } of steps) {
    const last = at + skip;
    while (at <= last && !choices.has(words[at] ?? '')) at += 1;
    if (at > last) return undefined;
    at += 1;
  }
  return at;
}

function stepsOf(text: string): Step[] {
  return text.split(/\.{3}|…/).flatMap((run, runIndex) =>
    run
      .split(/\s+/)
      .flatMap((part) =>
        part.includes('|') ? [wordsOf(part)] : spellingsOf(part).map((word) => [stem(word)]),
      )
      .map((words, index) => ({
        words: new Set(words),
        skip: runIndex > 0 && index === 0 ? LONGEST_SKIP : 0,
      })),
  );
}
