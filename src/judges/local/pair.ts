import { disputedThing, wantSame } from '../../text/english/wishes.js';
import type { Features } from '../../util/logistic.js';
import { type ClaimOverlap, claimOverlap } from './claim.js';
import type { ParsedStatement } from './parsed-statement.js';
import { type Distance, distanceOf, isApart } from './place.js';
import { isComparable, type Similarity, similarityOf } from './similarity.js';

/** A reason why two points are not one, however alike their words. */
export type Objection =
  | { type: 'opposite'; about: string }
  /** They are at different places, and nothing shows that they are about the same code. */
  | { type: 'other-code' }
  /** They have in common only the code that they name, or hardly a word. */
  | { type: 'too-little' };

/** All that a reader would weigh in deciding whether two points raise one problem. */
export interface Pair extends Similarity, ClaimOverlap {
  distance: Distance;
  /** The share of their kinds of problem that both name: -1 if there is none, 0 if neither names any. */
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

/** An agent finding, weighed against one comment. */
export interface MatchCandidate {
  finding: ParsedStatement;
  pair: Pair;
  /** From 0 to 1: how clearly the finding answers another comment. */
  outdone: number;
  /** How many findings had as good a chance to seem alike by accident. It divides the odds. */
  crowd: number;
}

/** A long comment on the same PR reaches this similarity by its subjectShares alone. */
const FAINT = 0.3;
/** Keeps the logarithm finite for texts with nothing in common. */
const LEAST_SIMILARITY = 0.1;
const USUAL_TERMS = 20;
/** It takes about this many to name a thing, such as "retry loop". */
const SUBJECT_TERMS = 2;
/** The wordiness of one sentence each. In longer texts a subjectShares and its claim are hard to part. */
const BRIEF = 2 * Math.log(10 / USUAL_TERMS);

export function pairOf(a: ParsedStatement, b: ParsedStatement): Pair {
  const distance = distanceOf(a.statement, b.statement);
  const similarity = similarityOf(a, b);
  const measures = {
    ...similarity,
    ...(similarity.overall > 0 ? claimOverlap(a, b) : { claim: 0, bareClaim: 0 }),
    distance,
    kinship: kinshipOf(a, b),
    unanswered: unansweredShare(a, b),
    wordiness: wordinessOf(a, b) + wordinessOf(b, a),
    sameEdit: distance === 'same-lines' && a.edit !== null && a.edit.result === b.edit?.result,
    sameText: distance === 'same-lines' && a.statement.text === b.statement.text,
    citesAgent: a.citesAgent,
  };
  return { ...measures, objection: objectionTo(a, b, measures) };
}

/** `outdone` is from 0 to 1: how clearly the second point answers some other comment. */
export function pairFeatures(pair: Pair, outdone: number): Features {
  const context = { citesAgent: Number(pair.citesAgent), outdone };
  // On the same lines the subject is given, and only the claim tells, unless the texts are so long
  // that their claims overlap by accident.
  if (pair.distance === 'same-lines' && pair.wordiness <= 0) {
    return {
      ...context,
      sameLines: 1,
      claim: pair.claim,
      sameKind: Math.max(0, pair.kinship),
      otherKind: Number(pair.kinship < 0),
      beyondSubject: Math.sqrt(Math.max(0, pair.sharedTerms - SUBJECT_TERMS)),
      wordinessOnSameLines: pair.wordiness,
    };
  }
  return {
    ...context,
    bias: 1,
    wordiness: pair.wordiness,
    similarity: Math.log(LEAST_SIMILARITY + pair.overall),
    coverage: pair.coverage,
    // Without a common subject, one claim is as likely to be two instances of a fault.
    bareClaim: pair.bareClaim,
    unanswered: pair.unanswered,
  };
}

function kinshipOf(a: ParsedStatement, b: ParsedStatement): number {
  const named = [...a.kinds, ...b.kinds].filter(({ isBroad }) => !isBroad);
  if (named.length === 0) return 0;
  const shared = named.length - new Set(named).size;
  return shared > 0 ? (2 * shared) / named.length : -1;
}

function unansweredShare(a: ParsedStatement, b: ParsedStatement): number {
  const named = a.kinds.filter(({ isBroad }) => !isBroad);
  return named.filter((kind) => !b.kinds.includes(kind)).length / (named.length + 0.5);
}

function wordinessOf(point: ParsedStatement, other: ParsedStatement): number {
  const terms = point.terms.filter(({ key }) => isComparable(key, point, other));
  return Math.log((1 + terms.length) / USUAL_TERMS);
}

function objectionTo(
  a: ParsedStatement,
  b: ParsedStatement,
  pair: Omit<Pair, 'objection'>,
): Objection | undefined {
  const { distance } = pair;
  const about = disputedThing(a.wishes, b.wishes);
  if (about !== undefined) return { type: 'opposite', about };
  // One word, such as "null" or "rename", cannot tell one instance of a fault from another.
  const isThin = pair.sharedTerms < 2 && !a.citesAgent;
  if (isApart(distance) && (isThin || (namesOtherCode(a, b) && namesOtherCode(b, a)))) {
    return { type: 'other-code' };
  }
  const isBrief = pair.wordiness < BRIEF && !a.citesAgent;
  const isBorneOut = distance === 'same-lines' || pair.bareClaim > 0 || pair.overall >= FAINT;
  const sayAlike = pair.claim > 0 && isBorneOut;
  const isTied = (isBrief ? sayAlike : pair.sharesClaim) || wantSame(a.wishes, b.wishes);
  const isFaint = isApart(distance) ? pair.overall < FAINT : isThin && distance === 'unknown';
  return isTied && !isFaint ? undefined : { type: 'too-little' };
}

function namesOtherCode(point: ParsedStatement, other: ParsedStatement): boolean {
  const code = point.terms.filter(({ role }) => role !== 'word');
  return code.length > 0 && !code.some(({ key }) => other.counts.has(key));
}
