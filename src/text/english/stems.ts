import { remembering } from '../../util/remember.js';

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

/** Words that say nothing about which problem a comment names. */
const COMMON = new Set(
  spellingsOf(`a about actually add after again all already also always am an and another any anything
    are as at be because been before being better between both but by call can case change code
    comment could currently did do does done e each either else etc even every file first fix for
    from function g get go good had has have here how however i if in instead into is issue it its
    just know let like line look make many may maybe me method might more most much must my need new
    nit no not now of on one only or other our out over please pr probably problem rather really
    review reviewer right same say see seem set should since so some something still such suggest
    sure than thank that the their them then there these they thing think this those though through
    to too two under until up us use value very want was way we well were what when where whether
    which while who why will with without work would yet you your consider ensure
    multiple several few less able around above below down off whole
    bad check correct incorrect keep lack miss never once own proper properly put return take
    wrong ${CODE_MARK}`).map(stem),
);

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
