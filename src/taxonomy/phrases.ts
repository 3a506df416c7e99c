import { spellingsOf, stem, type WordRun } from '../text/english/stems.js';

/** How many words `...` may pass over. */
const LONGEST_SKIP = 3;

interface PhraseStep {
  /** The choices that match with any ending. */
  words: Set<string>;
  /** Those that match only as they are spelled. */
  spellings: Set<string>;
  /** How many other words may come before it. */
  skip: number;
}

interface IndexedPhrase<T> {
  steps: PhraseStep[];
  /** Whether it must open a clause. */
  opens: boolean;
  value: T;
}

/** Phrases by each word that they can start with. */
export type PhraseIndex<T> = Map<string, IndexedPhrase<T>[]>;

export interface PhraseHit<T> {
  value: T;
  start: number;
  end: number;
  /** How many words of the phrase's own lie between. */
  length: number;
}

/**
 * Why `text` is not a phrase, if it is not. In a phrase `a|b` is either word, `...` a few words,
 * `naming!` that word with no other ending, and a leading `^` the start of a clause.
 */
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
    const { words = [], spellings = [] } = steps[0] ?? {};
    for (const word of new Set([...words, ...[...spellings].map(stem)])) {
      const starting = index.get(word) ?? [];
      starting.push({ steps, opens: text.startsWith('^'), value });
      index.set(word, starting);
    }
  }
  return index;
}

/** Every place in a clause where a phrase occurs, from left to right. */
export function findPhrases<T>(index: PhraseIndex<T>, clause: WordRun): PhraseHit<T>[] {
  const hits: PhraseHit<T>[] = [];
  clause.words.forEach((word, start) => {
    for (const { steps, opens, value } of index.get(word) ?? []) {
      if (opens && start > 0) continue;
      const end = endOfMatch(steps, clause, start);
      if (end !== undefined) hits.push({ value, start, end, length: steps.length });
    }
  });
  return hits;
}

/** The first step is tried last: the index has as good as matched it, and most phrases fail later. */
function endOfMatch(steps: PhraseStep[], clause: WordRun, start: number): number | undefined {
  let at = start + 1;
  for (let next = 1; next < steps.length; next++) {
    const step = steps[next] as PhraseStep;
    const last = Math.min(at + step.skip, clause.words.length - 1);
    while (at <= last && !isStep(step, clause, at)) at += 1;
    if (at > last) return undefined;
    at += 1;
  }
  return isStep(steps[0] as PhraseStep, clause, start) ? at : undefined;
}

function isStep(step: PhraseStep, { words, spellings }: WordRun, at: number): boolean {
  if (step.words.has(words[at] as string)) return true;
  return step.spellings.size > 0 && step.spellings.has(spellings[at] as string);
}

function stepsOf(text: string): PhraseStep[] {
  return text.split(/\.{3}|…/).flatMap((run, runIndex) =>
    run
      .split(/\s+/)
      .flatMap(choicesOf)
      .map((choices, index) => ({
        words: new Set(choices.filter((word) => !word.endsWith('!')).flatMap(stemsOf)),
        spellings: new Set(choices.filter((word) => word.endsWith('!')).flatMap(spellingsOf)),
        skip: runIndex > 0 && index === 0 ? LONGEST_SKIP : 0,
      })),
  );
}

/** The choices for each word of a part: "off-by-one" is three words, "a|b" one. */
function choicesOf(part: string): string[][] {
  if (part.includes('|')) return [part.split('|')];
  return spellingsOf(part).map((word) => [part.endsWith('!') ? `${word}!` : word]);
}

function stemsOf(text: string): string[] {
  return spellingsOf(text).map(stem);
}
