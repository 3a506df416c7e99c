import type { CommentLabels, Statement } from '../../model/judgement.js';
import { groupBy } from '../../util/collections.js';
import { type Features, weightedSum } from '../../util/logistic.js';
import { once } from '../../util/remember.js';
import { matchReason } from './match-reason.js';
import { neighboursIn } from './neighbours.js';
import { type MatchCandidate, type Objection, type Pair, pairFeatures, pairOf } from './pair.js';
import { type ParsedStatement, parseStatement } from './parsed-statement.js';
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

/** A word that few findings hold picks them out, so the crowd is at most this many for each of them. */
const CROWD_PER_HOLDER = 20;

/** A rival must fit a finding this well, lead by this much to count in full, and be less alike than this. */
const RIVAL = { fit: 0.3, lead: 0.1, alike: 0.6 };

interface Rival {
  point: ParsedStatement;
  fit: number;
}

/** An agent's finding that plainly answers one of the `rivals` is less likely to answer another too. */
export function matcherOf(statements: Statement[], rivals: ParsedStatement[]): Matcher {
  // Many PRs have no comment by a person, and then the findings need not be read.
  const matcher = once((): Matcher => {
    const findings = statements.map(parseStatement);
    const [findingsNear, rivalsNear] = [neighboursIn(findings), neighboursIn(rivals)];
    const bestRivals = new Map(findings.map((each) => [each, bestRival(each, rivalsNear(each))]));
    const crowdOf = crowdCounter(findings);
    return (comment) =>
      findingsNear(comment).map((finding) => {
        const pair = pairOf(comment, finding);
        const outdone = outdoneBy(bestRivals.get(finding), comment, pair);
        return { finding, pair, outdone, crowd: crowdOf(finding, pair) };
      });
  });
  return (comment) => matcher()(comment);
}

function bestRival(finding: ParsedStatement, rivals: ParsedStatement[]): Rival | undefined {
  return rivals
    .map((point) => ({ point, fit: similarityOf(point, finding).cosine }))
    .filter(({ fit }) => fit >= RIVAL.fit)
    .sort((a, b) => b.fit - a.fit)[0];
}

function outdoneBy(rival: Rival | undefined, comment: ParsedStatement, pair: Pair): number {
  const lead = (rival?.fit ?? 0) - pair.similarity.cosine;
  const isOutdone = rival && lead > 0 && similarityOf(comment, rival.point).cosine < RIVAL.alike;
  return isOutdone ? Math.min(1, lead / RIVAL.lead) : 0;
}

function crowdCounter(
  findings: ParsedStatement[],
): (finding: ParsedStatement, pair: Pair) => number {
  const byFile = groupBy(findings, ({ statement }) => statement.path);
  const byKey = groupBy(
    findings.flatMap(({ entries }) => [...entries.keys()]),
    (key) => key,
  );
  return ({ statement }, { distance, similarity }) => {
    const crowds: Record<Distance, number> = {
      'same-lines': 1,
      'same-file': byFile.get(statement.path)?.length ?? 1,
      'other-file': findings.length,
      unknown: Math.max(1, findings.length / FITTED_CROWD),
    };
    const holders = similarity.sharedKeys.map((key) => byKey.get(key)?.length ?? 1);
    return Math.min(crowds[distance], CROWD_PER_HOLDER * Math.min(...holders));
  };
}

export function judgeMatch(
  comment: ParsedStatement,
  candidates: MatchCandidate[],
  weights: Features,
): CommentLabels['match'] {
  const ranked = candidates
    .map((candidate) => ({ candidate, chance: chanceOf(candidate, weights) }))
    .sort((a, b) => b.chance - a.chance);
  const [best] = ranked;
  if (!best)
    return { answer: 'no', confidence: 1, reason: 'No agent raised anything like it.', ids: [] };
  const idsFrom = (least: number): string[] =>
    ranked
      .filter(({ chance }) => chance >= least)
      .map(({ candidate }) => candidate.finding.statement.id);
  if (best.chance >= LIKELY) {
    const reason = matchReason('yes', comment, best.candidate);
    return { answer: 'yes', confidence: best.chance, reason, ids: idsFrom(LIKELY) };
  }
  const answer = best.chance >= POSSIBLE ? 'unclear' : 'no';
  const reason = matchReason(answer, comment, best.candidate);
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
