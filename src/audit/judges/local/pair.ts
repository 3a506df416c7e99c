import type { Features } from '../../../util/logistic.js';
import type { Statement } from '../../judge.js';
import { type Likeness, likenessOf } from './likeness.js';
import type { Point } from './point.js';
import { disputedThing, wantSame } from './stance.js';

export type Distance = 'same-lines' | 'same-file' | 'other-file' | 'unknown';

/** A reason why two points are not one, however alike their words. */
export type Objection =
  | { type: 'opposite'; about: string }
  /** They are at different places, and name different code. */
  | { type: 'other-code' }
  /** They name the same code, and have nothing else in common. */
  | { type: 'no-claim' };

/** All that a reader would weigh in deciding whether two points raise one problem. */
export interface Pair extends Likeness {
  distance: Distance;
  /** 1 if they name one kind of problem, -1 if either names a kind and they share none, else 0. */
  kinship: number;
  sameEdit: boolean;
  citesAgent: boolean;
  objection: Objection | undefined;
}

/** What the rest of the PR says about a pair of a comment and an agent's finding. */
export interface Setting {
  /** From 0 to 1: how clearly the finding answers another comment. */
  outdone: number;
  /** If the finding points to other code: among how many findings it was the one to be alike. */
  crowd: number;
}

/** Lines drift from one commit to the next. */
const NEAR_LINES = 5;
/** Keeps the logarithm finite for texts with nothing in common. */
const LEAST_LIKENESS = 0.1;

export function pairOf(a: Point, b: Point): Pair {
  const distance = distanceOf(a.statement, b.statement);
  const likeness = likenessOf(a, b);
  return {
    ...likeness,
    distance,
    kinship: kinshipOf(a, b),
    sameEdit: distance === 'same-lines' && a.edit !== null && a.edit.result === b.edit?.result,
    citesAgent: a.citesAgent,
    objection: objectionTo(a, b, distance, likeness),
  };
}

export function pairFeatures(pair: Pair, { outdone, crowd }: Setting): Features {
  return {
    bias: 1,
    likeness: Math.log(LEAST_LIKENESS + pair.overall),
    coverage: pair.coverage,
    // Elsewhere, one kind of problem is as likely to be two instances of it.
    kinshipOnSameLines: pair.distance === 'same-lines' ? pair.kinship : 0,
    citesAgent: Number(pair.citesAgent),
    outdone,
    crowd: Math.log1p(crowd),
  };
}

export function distanceOf(a: Statement, b: Statement): Distance {
  if (a.path === null || b.path === null) return 'unknown';
  // Some agents shorten a path to its last parts.
  const [left, right] = [`/${a.path}`, `/${b.path}`];
  if (!(left.endsWith(right) || right.endsWith(left))) return 'other-file';
  if (a.line === null || b.line === null) return 'unknown';
  const apart = Math.max((a.start_line ?? a.line) - b.line, (b.start_line ?? b.line) - a.line);
  return apart <= NEAR_LINES ? 'same-lines' : 'same-file';
}

export function isApart(distance: Distance): boolean {
  return distance === 'same-file' || distance === 'other-file';
}

function kinshipOf(a: Point, b: Point): number {
  const named = [...a.kinds, ...b.kinds].filter(({ isBroad }) => !isBroad);
  if (named.length === 0) return 0;
  return new Set(named).size < named.length ? 1 : -1;
}

function objectionTo(a: Point, b: Point, distance: Distance, { sharesClaim }: Likeness): Objection | undefined {
  const about = disputedThing(a.stance, b.stance);
  if (about !== undefined) return { type: 'opposite', about };
  if (isApart(distance) && namesOtherCode(a, b) && namesOtherCode(b, a)) return { type: 'other-code' };
  return sharesClaim || wantSame(a.stance, b.stance) ? undefined : { type: 'no-claim' };
}

function namesOtherCode(point: Point, other: Point): boolean {
  const code = point.terms.filter(({ role }) => role !== 'word');
  return code.length > 0 && !code.some(({ key }) => other.tallies.has(key));
}
