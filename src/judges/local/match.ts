import type { CommentLabels } from '../../model/judgement.js';
import { groupBy } from '../../util/collections.js';
import { type Features, weightedSum } from '../../util/logistic.js';
import { matchReason } from './match-reason.js';
import { type MatchCandidate, type Objection, type Pair, pairFeatures, pairOf } from './pair.js';
import type { ParsedStatement } from './parsed-statement.js';
import type { Distance } from './place.js';
import { similarityOf } from './similarity.js';

/** Finds the candidates of one comment. */
export type Matcher = (comment: ParsedStatement) => MatchCandidate[];

const LIKELY = 0.5;
/** From here up to `LIKELY` the answer is "unclear", and the finding stays a gap. */
const POSSIBLE = 0.35;
/** The weights are fitted on lists of findings with no place, few of them longer than this. */
const FITTED_CROWD = 6;
const IDENTICAL = 0.97;
const MOST_CHANCE: Record<Objection['type'], number> = {
  opposite: 0.15,
  'other-code': 0.25,
  'too-little': 0.4,
};

/** A rival must fit a finding this well, lead by this much to count in full, and be less alike than this. */
const RIVAL = { fit: 0.3, lead: 0.1, alike: 0.6 };

/** An agent's finding that plainly answers one of the `rivals` is less likely to answer another too. */
export function matcherOf(findings: ParsedStatement[], rivals: ParsedStatement[]): Matcher {
  const byFile = groupBy(findings, ({ statement }) => statement.path);
  const claimed = findings.map((finding) => {
    const fits = rivals.map((rival) => ({ rival, fit: similarityOf(rival, finding).overall }));
    const [best] = fits.filter(({ fit }) => fit >= RIVAL.fit).sort((a, b) => b.fit - a.fit);
    const inFile = byFile.get(finding.statement.path)?.length ?? 1;
    return { finding, best, crowds: crowdsOf(inFile, findings.length) };
  });
  return (comment) =>
    claimed.map(({ finding, best, crowds }) => {
      const pair = pairOf(comment, finding);
      const lead = best ? best.fit - pair.overall : 0;
      const isRival = best && lead > 0 && similarityOf(comment, best.rival).overall < RIVAL.alike;
      const outdone = isRival ? Math.min(1, lead / RIVAL.lead) : 0;
      return { finding, pair, outdone, crowd: crowds[pair.distance] };
    });
}

function crowdsOf(inFile: number, inAll: number): Record<Distance, number> {
  const unknown = Math.max(1, inAll / FITTED_CROWD);
  return { 'same-lines': 1, 'same-file': inFile, 'other-file': inAll, unknown };
}

export function judgeMatch(
  comment: ParsedStatement,
  candidates: MatchCandidate[],
  weights: Features,
): CommentLabels['match'] {
  const ranked = candidates
    .map((candidate) => ({
      ...candidate,
      chance: chanceOf(candidate, weights),
    }))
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
export function mutualChance(a: ParsedStatement, b: ParsedStatement, weights: Features): number {
  const chanceFor = (pair: Pair): number =>
    chanceOf({ pair: { ...pair, citesAgent: false }, outdone: 0, crowd: 1 }, weights);
  return Math.sqrt(chanceFor(pairOf(a, b)) * chanceFor(pairOf(b, a)));
}

function chanceOf(
  { pair, outdone, crowd }: Omit<MatchCandidate, 'finding'>,
  weights: Features,
): number {
  if (pair.sameEdit || pair.sameText) return IDENTICAL;
  const odds = Math.exp(weightedSum(pairFeatures(pair, outdone), weights)) / crowd;
  return Math.min(odds / (1 + odds), pair.objection ? MOST_CHANCE[pair.objection.type] : 1);
}
