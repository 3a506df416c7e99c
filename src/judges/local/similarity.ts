import type { ParsedStatement, Size } from './parsed-statement.js';

/** How much two points have in common. */
export interface Similarity {
  /** The mass of the terms and kinds of problem that both hold. */
  overlap: number;
  /** Whether they share anything that is said of the code, and does not just name it. */
  sharesClaim: boolean;
  /** From 0 to 1. */
  cosine: number;
  /** From 0 to 1: how much of the first point the second holds. */
  coverage: number;
  /** The keys of the words and names that both hold. */
  sharedKeys: string[];
  /** Grows with the length of both, and is 0 at the usual length. */
  wordiness: number;
}

/** Keeps a comment of two words from being wholly covered by chance. */
const UNSAID_MASS = 1;
const USUAL_TERMS = 20;

export function similarityOf(a: ParsedStatement, b: ParsedStatement): Similarity {
  let [overlap, covered, sharesClaim] = [0, 0, false];
  const sharedKeys: string[] = [];
  for (const [key, one] of a.entries) {
    const other = b.entries.get(key);
    if (!other) continue;
    const isCode = one.role === 'code' || other.role === 'code';
    overlap += Math.sqrt(one.mass * other.mass);
    covered += one.mass;
    sharesClaim ||= !isCode && (one.role !== 'subject' || other.role !== 'subject');
    if (one.role !== 'kind') sharedKeys.push(key);
  }
  const [own, others] = [sizeBeside(a, b), sizeBeside(b, a)];
  return {
    overlap,
    sharesClaim,
    cosine: overlap > 0 ? overlap / Math.sqrt(own.mass * others.mass) : 0,
    coverage: covered / (own.mass + UNSAID_MASS),
    sharedKeys,
    wordiness: Math.log(((1 + own.terms) * (1 + others.terms)) / USUAL_TERMS ** 2),
  };
}

/** A translation that the other has no words for would only dilute the rest. */
function sizeBeside(point: ParsedStatement, other: ParsedStatement): Size {
  return (other.spacedSize === null && point.spacedSize) || point.size;
}
