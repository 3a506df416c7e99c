import { type Features, probability } from '../../../util/logistic.js';
import type { CommentLabels } from '../../judge.js';
import { likenessOf } from './likeness.js';
import { matchReason } from './match-reason.js';
import { type Objection, type Pair, pairFeatures, pairOf, type Setting } from './pair.js';
import type { Point } from './point.js';

/** An agent finding, weighed against one comment. */
export interface Candidate {
  finding: Point;
  pair: Pair;
  setting: Setting;
}

/** Finds the candidates of one comment. */
export type Matcher = (comment: Point) => Candidate[];

const LIKELY = 0.5;
/** From here up to `LIKELY` the answer is "unclear", and the finding stays a gap. */
const POSSIBLE = 0.35;
const SAME_EDIT = 0.97;
const MOST_CHANCE: Record<Objection['type'], number> = { opposite: 0.15, 'other-code': 0.25, 'no-claim': 0.4 };

/** A rival must fit a finding this well, lead by this much to count in full, and be less alike than this. */
const RIVAL = { fit: 0.3, lead: 0.1, alike: 0.6 };
const ALONE: Setting = { outdone: 0, crowd: 0 };

/** An agent's finding that plainly answers one of the `rivals` is less likely to answer another too. */
export function matcherOf(findings: Point[], rivals: Point[]): Matcher {
  const claimed = findings.map((finding) => {
    const fits = rivals.map((rival) => ({ rival, fit: likenessOf(rival, finding).overall }));
    const [best] = fits.filter(({ fit }) => fit >= RIVAL.fit).sort((a, b) => b.fit - a.fit);
    return { finding, best };
  });
  return (comment) =>
    claimed.map(({ finding, best }) => {
      const pair = pairOf(comment, finding);
      const lead = best ? best.fit - pair.overall : 0;
      const isRival = best && lead > 0 && likenessOf(comment, best.rival).overall < RIVAL.alike;
      const pointsElsewhere = finding.statement.path !== null && pair.distance !== 'same-lines';
      const outdone = isRival ? Math.min(1, lead / RIVAL.lead) : 0;
      return { finding, pair, setting: { outdone, crowd: pointsElsewhere ? findings.length : 0 } };
    });
}

export function judgeMatch(comment: Point, candidates: Candidate[], weights: Features): CommentLabels['match'] {
  const ranked = candidates
    .map((candidate) => ({ ...candidate, chance: chanceOf(candidate.pair, candidate.setting, weights) }))
    .sort((a, b) => b.chance - a.chance);
  const [best] = ranked;
  if (!best) return { answer: 'no', confidence: 1, reason: 'No agent raised anything.', ids: [] };
  const idsFrom = (least: number): string[] =>
    ranked.filter(({ chance }) => chance >= least).map(({ finding }) => finding.statement.id);
  if (best.chance >= LIKELY) {
    const reason = matchReason('yes', comment, best);
    return { answer: 'yes', confidence: best.chance, reason, ids: idsFrom(LIKELY) };
  }
  const answer = best.chance >= POSSIBLE ? 'unclear' : 'no';
  const reason = matchReason(answer, comment, best);
  return { answer, confidence: 1 - best.chance, reason, ids: idsFrom(POSSIBLE) };
}

/** How likely it is that two points of equal standing, such as two agents' findings, are one. */
export function mutualChance(a: Point, b: Point, weights: Features): number {
  const chanceFor = (pair: Pair): number => chanceOf({ ...pair, citesAgent: false }, ALONE, weights);
  return Math.sqrt(chanceFor(pairOf(a, b)) * chanceFor(pairOf(b, a)));
}

function chanceOf(pair: Pair, setting: Setting, weights: Features): number {
  if (pair.sameEdit) return SAME_EDIT;
  const chance = probability(pairFeatures(pair, setting), weights);
  return Math.min(chance, pair.objection ? MOST_CHANCE[pair.objection.type] : 1);
}
