import { type Features, probability } from '../../../util/logistic.js';
import type { CommentLabels } from '../../judge.js';
import { likenessOf } from './likeness.js';
import { matchReason } from './match-reason.js';
import { type Pair, pairFeatures, pairOf } from './pair.js';
import type { Point } from './point.js';

/** An agent finding, weighed against one comment. */
export interface Candidate {
  finding: Point;
  pair: Pair;
  features: Features;
}

/** A false match hides a gap, so a likely one is not enough. */
export const SURE = 0.5;
const POSSIBLE = 0.35;
const SAME_EDIT = 0.97;

/** A rival must fit this well, and by this much better, to take an agent's finding for itself. */
export const RIVAL = { fit: 0.3, lead: 0.1, same: 0.6 };

/**
 * The candidates of each comment. An agent's finding that plainly answers one comment is less
 * likely to answer another too, so the comments that are findings act as each other's `rivals`.
 */
export function candidatesOf(
  comments: Point[],
  rivals: Set<Point>,
  findings: Point[],
): Candidate[][] {
  const byFinding = findings.map((finding) => {
    const pairs = comments.map((comment) => ({ comment, pair: pairOf(comment, finding) }));
    const [best] = pairs
      .filter(({ comment, pair }) => rivals.has(comment) && pair.overall >= RIVAL.fit)
      .sort((a, b) => b.pair.overall - a.pair.overall);
    return pairs.map(({ comment, pair }): Candidate => {
      const lead = best ? Math.max(0, best.pair.overall - pair.overall) : 0;
      const isRival = best && lead > 0 && likenessOf(comment, best.comment).overall < RIVAL.same;
      const outdone = isRival ? Math.min(1, lead / RIVAL.lead) : 0;
      return { finding, pair, features: pairFeatures(pair, outdone) };
    });
  });
  return comments.map((_, index) => byFinding.flatMap((candidates) => candidates[index] ?? []));
}

export function judgeMatch(
  comment: Point,
  candidates: Candidate[],
  weights: Features,
): CommentLabels['match'] {
  const ranked = candidates
    .map((candidate) => ({ ...candidate, chance: chanceOf(candidate, weights) }))
    .sort((a, b) => b.chance - a.chance);
  const [best] = ranked;
  if (!best) return { answer: 'no', confidence: 1, reason: 'No agent raised anything.', ids: [] };
  const idsFrom = (least: number): string[] =>
    ranked.filter(({ chance }) => chance >= least).map(({ finding }) => finding.statement.id);
  if (best.chance >= SURE) {
    const reason = matchReason('yes', comment, best);
    return { answer: 'yes', confidence: best.chance, reason, ids: idsFrom(SURE) };
  }
  const answer = best.chance >= POSSIBLE ? 'unclear' : 'no';
  const reason = matchReason(answer, comment, best);
  return { answer, confidence: 1 - best.chance, reason, ids: idsFrom(POSSIBLE) };
}

/** How likely it is that two points of equal standing, such as two agents' findings, are one. */
export function mutualChance(a: Point, b: Point, weights: Features): number {
  const chanceFor = (pair: Pair): number =>
    chanceOf({ pair, features: pairFeatures(pair, 0) }, weights);
  return Math.sqrt(chanceFor(pairOf(a, b)) * chanceFor(pairOf(b, a)));
}

function chanceOf({ pair, features }: Omit<Candidate, 'finding'>, weights: Features): number {
  return pair.sameEdit ? SAME_EDIT : probability(features, weights);
}
