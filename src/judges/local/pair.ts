import { disputedThing } from '../../text/english/wishes.js';
import type { Features } from '../../util/logistic.js';
import { matchKey, type ParsedStatement } from './parsed-statement.js';
import { type Distance, distanceOf, isApart } from './place.js';
import { type Similarity, similarityOf } from './similarity.js';

/** A reason why two points are not one, however alike their words. */
export type Objection =
  | { type: 'opposite'; about: string }
  /** They are at different places, and nothing shows that they are about the same code. */
  | { type: 'other-code' }
  /** They have in common only the code that they name, or hardly a word. */
  | { type: 'too-little' };

/** All that a reader would weigh in deciding whether two points raise one problem. */
export interface Pair {
  similarity: Similarity;
  distance: Distance;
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

/** Two texts must be at least this alike to ask opposite things of the same code. */
const DISPUTABLE = 0.25;

export function pairOf(a: ParsedStatement, b: ParsedStatement): Pair {
  const distance = distanceOf(a.statement, b.statement);
  const similarity = similarityOf(a, b);
  return {
    similarity,
    distance,
    sameEdit: distance === 'same-lines' && a.edit !== null && a.edit.result === b.edit?.result,
    sameText: distance === 'same-lines' && a.statement.text === b.statement.text,
    citesAgent: a.citesAgent,
    objection: objectionTo(a, b, similarity, distance),
  };
}

/** `outdone` is from 0 to 1: how clearly the second point answers some other comment. */
export function pairFeatures(pair: Pair, outdone: number): Features {
  const { overlap, coverage, wordiness } = pair.similarity;
  // Any two comments on the same lines share a few words, which is much of a short one.
  const sameLines = Number(pair.distance === 'same-lines');
  return {
    bias: 1,
    overlap: Math.sqrt(overlap),
    coverage,
    wordiness,
    sameLines,
    wordinessOnSameLines: sameLines * wordiness,
    citesAgent: Number(pair.citesAgent),
    outdone,
  };
}

function objectionTo(
  a: ParsedStatement,
  b: ParsedStatement,
  { cosine, sharesClaim, sharedKeys }: Similarity,
  distance: Distance,
): Objection | undefined {
  // One word, such as "null" or "rename", cannot tell one instance of a fault from another.
  const isThin = sharedKeys.length < 2 && !a.citesAgent && distance !== 'same-lines';
  if (isApart(distance) && (isThin || (namesOtherCode(a, b) && namesOtherCode(b, a)))) {
    return { type: 'other-code' };
  }
  const about = cosine >= DISPUTABLE ? disputedThing(a.words, b.words) : undefined;
  if (about !== undefined) return { type: 'opposite', about };
  const sharesChange = distance === 'same-lines' && (namesChange(a, b) || namesChange(b, a));
  return (sharesClaim || sharesChange) && !isThin ? undefined : { type: 'too-little' };
}

function namesOtherCode(point: ParsedStatement, other: ParsedStatement): boolean {
  const code = point.terms.filter(({ role }) => role !== 'word');
  return code.length > 0 && !code.some((term) => other.entries.has(matchKey(term)));
}

/** "Use `ceil`" makes the same claim as a suggestion that brings in `ceil`. */
function namesChange(point: ParsedStatement, other: ParsedStatement): boolean {
  return other.changes.some((term) => point.entries.has(matchKey(term)));
}
