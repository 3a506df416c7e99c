import { remembering } from '../../util/remember.js';
import { stem } from './stems.js';
import { COMMON_WORDS, SYNONYMS } from './vocabulary.js';

/** One telling word of a text, or one name from the code. */
export interface Term {
  /** What two terms must share to count as the same: a stem, or a name without case or `_`. */
  key: string;
  /** As the writer spelled it. */
  spelling: string;
  /** A `word` of the sentence, a `name` such as `maxRetries`, or a `part` of code such as `max`. */
  role: 'word' | 'name' | 'part';
  /** The parts of one name share a weight of 1. */
  share: number;
}

const TOKEN = /`[^`\n]{1,300}`|[\p{L}\p{M}\p{N}_]+(?:'[a-z]{1,2}\b|(?<=\d)\.\d+)?/gu;
const PIECE = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\d+(?:\.\d+)?/gu;
// These scripts put no spaces between words, so each pair of characters stands for one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2,}/gu;
const PLAIN_WORD = /^[a-z]{2,}$/;
const LONGEST_TOKEN = 80;

const COMMON = new Set(COMMON_WORDS);
const SYNONYM_OF = new Map(
  SYNONYMS.flatMap((words) => words.map((word) => [stem(word), stem(words[0] ?? word)] as const)),
);

const termsOfWord = remembering((token) => tokenTerms(token, false));
const termsOfCode = remembering((token) => tokenTerms(token, true));

/** The terms of a person's sentences, in order. */
export function termsOf(words: string): Term[] {
  return scan(words.replace(UNSPACED, characterPairs), false);
}

/** The terms of source code, where no word is part of a sentence. */
export function codeTermsOf(code: string): Term[] {
  return scan(code.replaceAll('`', ' '), true);
}

/** The terms that the others lack, each once. */
export function onlyIn(terms: Term[], others: Term[]): Term[] {
  const known = new Set(others.map(({ key }) => key));
  const own = terms.filter(({ key }) => !known.has(key));
  return [...new Map(own.map((term) => [term.key, term])).values()];
}

export function isUnspaced(text: string): boolean {
  return text.search(UNSPACED) >= 0;
}

export function keyOf(word: string): string {
  const root = stem(word.toLowerCase());
  return SYNONYM_OF.get(root) ?? root;
}

function scan(text: string, isCode: boolean): Term[] {
  const termsOfToken = isCode ? termsOfCode : termsOfWord;
  const terms: Term[] = [];
  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith('`')) terms.push(...codeTermsOf(token));
    else if (token.length <= LONGEST_TOKEN) terms.push(...termsOfToken(token));
  }
  return terms;
}

function tokenTerms(token: string, isCode: boolean): Term[] {
  if (COMMON.has(token) || token.endsWith("n't")) return [];
  // Most tokens are plain words, and need no splitting.
  if (PLAIN_WORD.test(token))
    return [{ key: keyOf(token), spelling: token, role: isCode ? 'part' : 'word', share: 1 }];
  const spelling = token.replace(/'.*/, '');
  const pieces = spelling.match(PIECE) ?? [];
  const telling = pieces.filter(isTelling);
  const isName = pieces.length > 1;
  const role = isName || isCode ? 'part' : 'word';
  const terms = telling.map(
    (piece): Term => ({ key: keyOf(piece), spelling: piece, role, share: 1 / telling.length }),
  );
  const key = `#${pieces.join('').toLowerCase()}`;
  return isName ? [{ key, spelling, role: 'name', share: 1 }, ...terms] : terms;
}

function isTelling(piece: string): boolean {
  return (piece.length > 1 || piece === '0') && !COMMON.has(piece.toLowerCase());
}

function characterPairs(run: string): string {
  const characters = [...run];
  return ` ${characters
    .slice(1)
    .map((second, index) => characters[index] + second)
    .join(' ')} `;
}
