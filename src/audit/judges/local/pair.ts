import type { Features } from '../../../util/logistic.js';
import { isComparable, type Likeness, likenessOf } from './likeness.js';
import { type Distance, distanceOf, isApart } from './place.js';
import type { Point } from './point.js';
import { disputedThing, wantSame } from './stance.js';

/** A reason why two points are not one, however alike their words. */
export type Objection =
  | { type: 'opposite'; about: string }
  /** They are at different places, and nothing shows that they are about the same code. */
  | { type: 'other-code' }
  /** They have in common only the code that they name, or hardly a word. */
  | { type: 'too-little' };

/** All that a reader would weigh in deciding whether two points raise one problem. */
export interface Pair extends Likeness {
  distance: Distance;
  /** 1 if they name one kind of problem, -1 if either names a kind and they share none, else 0. */
  kinship: number;
  /** From 0 to 1: how much of the kinds of problem that the first names the second leaves out. */
  unanswered: number;
  /** Grows with the length of both. Long texts share many words whatever their point. */
  wordiness: number;
  sameEdit: boolean;
  sameText: boolean;
  citesAgent: boolean;
  objection: Objection | undefined;
}

/** A long comment on the same PR reaches this likeness by its topic alone. */
const FAINT = 0.3;
/** Keeps the logarithm finite for texts with nothing in common. */
const LEAST_LIKENESS = 0.1;
const USUAL_TERMS = 20;

export function pairOf(a: Point, b: Point): Pair {
  const distance = distanceOf(a.statement, b.statement);
  const likeness = likenessOf(a, b);
  return {
    ...likeness,
    distance,
    kinship: kinshipOf(a, b),
    unanswered: unansweredShare(a, b),
    wordiness: wordinessOf(a, b) + wordinessOf(b, a),
    sameEdit: distance === 'same-lines' && a.edit !== null && a.edit.result === b.edit?.result,
    sameText: distance === 'same-lines' && a.statement.text === b.statement.text,
    citesAgent: a.citesAgent,
    objection: objectionTo(a, b, distance, likeness),
  };
}

/** `outdone` is from 0 to 1: how clearly the second point answers some other comment. */
export function pairFeatures(pair: Pair, outdone: number): Features {
  return {
    bias: 1,
    likeness: Math.log(LEAST_LIKENESS + pair.overall),
    coverage: pair.coverage,
    // Elsewhere, one kind of problem is as likely to be two instances of it.
    kinshipOnSameLines: pair.distance === 'same-lines' ? pair.kinship : 0,
    unanswered: pair.unanswered,
    wordiness: pair.wordiness,
    citesAgent: Number(pair.citesAgent),
    outdone,
  };
}

function kinshipOf(a: Point, b: Point): number {
  const named = [...a.kinds, ...b.kinds].filter(({ isBroad }) => !isBroad);
  if (named.length === 0) return 0;
  return new Set(named).size < named.length ? 1 : -1;
}

function unansweredShare(a: Point, b: Point): number {
  const named = a.kinds.filter(({ isBroad }) => !isBroad);
  return named.filter((kind) => !b.kinds.includes(kind)).length / (named.length + 0.5);
}

function wordinessOf(point: Point, other: Point): number {
  const terms = point.terms.filter(({ key }) => isComparable(key, point, other));
  return Math.log((1 + terms.length) / USUAL_TERMS);
}

function objectionTo(
  a: Point,
  b: Point,
  distance: Distance,
  likeness: Likeness,
): Objection | undefined {
  const about = disputedThing(a.stance, b.stance);
  if (about !== undefined) return { type: 'opposite', about };
  // One word, such as "null" or "rename", cannot tell one instance of a fault from another.
  const isThin = likeness.sharedTerms < 2 && !a.citesAgent;
  if (isApart(distance) && (isThin || (namesOtherCode(a, b) && namesOtherCode(b, a)))) {
    return { type: 'other-code' };
  }
  const isTied = likeness.sharesClaim || wantSame(a.stance, b.stance);
  const isFaint = isApart(distance) ? likeness.overall < FAINT : isThin && distance === 'unknown';
  return isTied && !isFaint ? undefined : { type: 'too-little' };
}

function namesOtherCode(point: Point, other: Point): boolean {
  const code = point.terms.filter(({ role }) => role !== 'word');
  return code.length > 0 && !code.some(({ key }) => other.tallies.has(key));
}
