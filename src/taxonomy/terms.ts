import { isTelling, type WordRun } from '../text/english/stems.js';
import { unique } from '../util/collections.js';

/** A word, or two side by side, that says something about a text's subject. */
export interface Term {
  /** Its words without their endings. */
  key: string;
  phrase: string;
  length: number;
}

export function tellingWords(clauses: WordRun[]): string[] {
  return unique(clauses.flatMap(({ words }) => words.filter(isTelling)));
}

/** Each term once. */
export function termsOf(clauses: WordRun[]): Term[] {
  const terms = new Map<string, Term>();
  for (const { words, spellings } of clauses) {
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
