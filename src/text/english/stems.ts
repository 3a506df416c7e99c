import { remembering } from '../../util/remember.js';
import { TOPICLESS_WORDS } from './vocabulary.js';

/** A run of words between two marks of punctuation. No phrase reaches across one. */
export interface WordRun {
  /** Without their endings. */
  words: string[];
  /** The same words with them. */
  spellings: string[];
}

/** The word that stands before each `code span`, so that a phrase can ask for one. */
export const CODE_MARK = '_code_';

// These scripts put no spaces between words, so each character counts as one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

const CONTRACTIONS: [RegExp, string][] = [
  [/\b(?:can['’]?t|cannot)\b/g, 'can not'],
  [/\bwon['’]t\b/g, 'will not'],
  [/\b(do|does|did|is|are|was|were|has|have|should|would|could|need)n['’]?t\b/g, '$1 not'],
  [/\blet['’]s\b/g, 'lets'],
  [/\b(it|that|there|what|this)['’]s\b/g, '$1 is'],
  [/['’](?:s|d|ll|re|ve|m)\b/g, ''],
];

/**
 * Drops inflections only. A Porter stemmer goes further, and so confuses "import" with "important"
 * and "author" with "authorize".
 */
export const stem = remembering(stemOf);

const COMMON = new Set([...TOPICLESS_WORDS, CODE_MARK].map(stem));

/** The words of a text in order, in lower case. */
export function spellingsOf(text: string): string[] {
  let plain = text.toLowerCase();
  for (const [pattern, whole] of CONTRACTIONS) plain = plain.replace(pattern, whole);
  return plain.replace(UNSPACED, ' $& ').match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
}

export function isTelling(word: string): boolean {
  return word.length > 1 && !COMMON.has(word) && !/^\d+$/.test(word);
}

function stemOf(word: string): string {
  if (word === 'used' || word === 'using') return 'use';
  if (word.length <= 3) return word;
  const singular = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<![sui])s$/, '');
  const bare = singular.replace(/(?<=[^e])ed$|ing$/, '');
  const root = bare.length >= 3 && /[aeiouy]/.test(bare) ? bare : singular;
  if (root.length <= 3) return root;
  return root
    .replace(/([^aeiousf])\1$/, '$1')
    .replace(/(?<!^not)e$/, '')
    .replace(/(?<=...)is(ation)?$/, 'iz$1');
}
