import { isUnspaced } from '../../text/english/terms.js';
import type { ParsedStatement, TermCounts } from './parsed-statement.js';

/** How much two points have in common. */
export interface Similarity {
  /** From 0 to 1: the cosine of their terms and kinds of problem. */
  overall: number;
  /** From 0 to 1: how much of the first point the second holds. */
  coverage: number;
  /** Whether they share anything but the code that they are about. */
  sharesClaim: boolean;
  /** How many words and names they share. */
  sharedTerms: number;
}

// Any two comments on one piece of code share its words, so those count for little.
const MASS = { word: 1, name: 1, part: 0.4, subjectWord: 0.25, kind: 1, broadKind: 0.3 };
/** Saying a word over and over adds no more than this. */
const MOST_MASS = 3;
/** Keeps a comment of two words from being wholly covered by chance. */
const UNSAID_MASS = 1;

/** Each term has a mass, and the square roots of the masses are the vector of the cosine. */
export function similarityOf(a: ParsedStatement, b: ParsedStatement): Similarity {
  let [product, held, sharedTerms, sharesClaim] = [0, 0, 0, false];
  for (const [key, tally] of a.counts) {
    const others = b.counts.get(key);
    if (!others) continue;
    const isSubject = a.subject.has(key) || b.subject.has(key);
    product += Math.sqrt(massOf(tally, isSubject) * massOf(others, isSubject));
    held += massOf(tally, isSubject);
    sharedTerms += Number(tally.kind + tally.broadKind === 0);
    sharesClaim ||= !isSubject;
  }
  if (product === 0) return { overall: 0, coverage: 0, sharesClaim, sharedTerms };
  const own = totalMass(a, b);
  return {
    overall: product / Math.sqrt(own * totalMass(b, a)),
    coverage: held / (own + UNSAID_MASS),
    sharesClaim,
    sharedTerms,
  };
}

/** A translation that the other has no words for would only dilute the rest. */
export function isComparable(key: string, point: ParsedStatement, other: ParsedStatement): boolean {
  return !point.hasUnspaced || other.hasUnspaced || !isUnspaced(key);
}

function totalMass(point: ParsedStatement, other: ParsedStatement): number {
  let total = 0;
  for (const [key, tally] of point.counts) {
    if (!isComparable(key, point, other)) continue;
    total += massOf(tally, point.subject.has(key) || other.subject.has(key));
  }
  return total;
}

function massOf({ word, name, part, kind, broadKind }: TermCounts, isSubject: boolean): number {
  const asWord = word * (isSubject ? MASS.subjectWord : MASS.word);
  const asCode = name * MASS.name + part * MASS.part;
  return Math.min(MOST_MASS, asWord + asCode + kind * MASS.kind + broadKind * MASS.broadKind);
}
