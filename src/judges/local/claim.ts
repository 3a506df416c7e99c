import { keyOf } from '../../text/english/terms.js';
import { agreedKeys } from '../../text/english/wishes.js';
import type { ParsedStatement } from './parsed-statement.js';
import { isComparable } from './similarity.js';

/** Cosines, from 0 to 1, of what two points say, leaving out what they say it of. */
export interface ClaimOverlap {
  /** "The lock is never released" and "the lock needs a name" have none in common. */
  claim: number;
  /** The same without any word that either takes as known: what two instances of a fault share. */
  bareClaim: number;
}

/** A word of the commented code may be part of a claim, or only name that code. */
const SUBJECT_SHARE = 0.5;
/** These are said of every sort of fault. */
const ANY_FAULT = new Set(['missing', 'wrong'].map(keyOf));
/** Keeps one shared word from making two short comments the same. */
const UNSAID_MASS = 1;

export function claimOverlap(a: ParsedStatement, b: ParsedStatement): ClaimOverlap {
  const agreed = new Set(agreedKeys(a.wishes, b.wishes));
  const [left, right] = [massesOf(a, b, agreed), massesOf(b, a, agreed)];
  return {
    claim: cosine(telling(left), telling(right)),
    bareClaim: cosine(whole(left), whole(right)),
  };
}

type Masses = Map<string, number>;

/** What both ask for is their claim, even if it is a name from the code. */
function massesOf(point: ParsedStatement, other: ParsedStatement, agreed: Set<string>): Masses {
  const masses: Masses = new Map();
  for (const [key, { word, kind }] of point.counts) {
    if (agreed.has(key)) masses.set(key, 1);
    else if (word + kind > 0 && isComparable(key, point, other)) {
      const mass =
        1 - ((point.subjectShares.get(key) ?? 0) + (other.subjectShares.get(key) ?? 0)) / 2;
      const isSubject = point.subject.has(key) || other.subject.has(key);
      masses.set(key, isSubject ? mass * SUBJECT_SHARE : mass);
    }
  }
  return masses;
}

function telling(masses: Masses): Masses {
  return new Map([...masses].filter(([key]) => !ANY_FAULT.has(key)));
}

function whole(masses: Masses): Masses {
  return new Map([...masses].filter(([, mass]) => mass === 1));
}

function cosine(a: Masses, b: Masses): number {
  let [shared, ofA, ofB] = [0, UNSAID_MASS, UNSAID_MASS];
  for (const [key, mass] of a) {
    ofA += mass;
    if (b.has(key)) shared += mass;
  }
  for (const mass of b.values()) ofB += mass;
  return shared / Math.sqrt(ofA * ofB);
}
