import { spellingsOf, stem } from './words.js';

/** A comment, or any other text, to place in a topic. */
export interface Remark {
  text: string;
  path: string | null;
  /** The lines that it is attached to, which a suggestion would replace. */
  code?: string | null | undefined;
}

export interface Reading {
  /** Sentences are kept apart by empty words, so that no phrase spans two. */
  words: string[];
  /** The same words as they were typed. */
  spellings: string[];
}

/** A comment makes its point early. What follows is mostly logs and pasted code. */
const CHARACTERS_READ = 2000;
const SENTENCE_BREAK = Array<string>(6).fill('');

export function readRemark({ text }: Remark): Reading {
  const sentences = text.slice(0, CHARACTERS_READ).split(/[.?!;]\s|\n/);
  const spellings = sentences.flatMap((sentence) => [...spellingsOf(sentence), ...SENTENCE_BREAK]);
  return { spellings, words: spellings.map(stem) };
}
