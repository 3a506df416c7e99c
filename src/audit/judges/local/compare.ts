import { type AreaWeights, areaOf } from '../../../classify/prose/area.js';
import { severityOf } from '../../../classify/prose/severity.js';
import type { Features } from '../../../util/logistic.js';
import type { CommentLabels, Comparison, Evidence, HumanComment, Judgement } from '../../judge.js';
import { categoryOf } from './category.js';
import { judgeFinding } from './finding.js';
import { type Candidate, candidatesOf, judgeMatch } from './match.js';
import { type Point, pointOf } from './point.js';
import { repeatedFinding, sharedFindings } from './repeats.js';

/** All that is fitted to data. A benchmark passes weights that never saw the PR in hand. */
export interface Weights {
  finding: Features;
  match: Features;
  area: AreaWeights;
}

export interface WeighedComment {
  point: Point<HumanComment>;
  finding: Judgement;
  candidates: Candidate[];
}

export function compare(evidence: Evidence, weights: Weights): Comparison {
  const findings = evidence.agent_findings.map(pointOf);
  const earlier: Point<HumanComment>[] = [];
  const comments = weighComments(evidence.comments, findings, weights.finding).map(
    ({ point, finding, candidates }): CommentLabels => {
      const { id, text, path } = point.statement;
      const isFinding = finding.answer !== 'no';
      const repeats = isFinding ? repeatedFinding(point, earlier, weights.match) : null;
      if (isFinding) earlier.push(point);
      return {
        id,
        finding,
        repeats,
        match: judgeMatch(point, candidates, weights.match),
        severity: severityOf(text),
        area: areaOf(text, path, weights.area),
        diagnostic_category: categoryOf(point.words),
      };
    },
  );
  return { comments, shared: sharedFindings(findings, weights.match) };
}

/** Each comment beside each agent finding: what the weights of a match are fitted on and applied to. */
export function weighComments(
  comments: HumanComment[],
  findings: Point[],
  weights: Features,
): WeighedComment[] {
  const judged = comments.map((comment) => ({
    point: pointOf(comment),
    finding: judgeFinding(comment, weights),
  }));
  // A reply takes its words from its thread, so only a finding that stands alone is a rival.
  const rivals = judged.filter(
    ({ point, finding }) => finding.answer !== 'no' && point.statement.before.length === 0,
  );
  const candidates = candidatesOf(
    judged.map(({ point }) => point),
    new Set(rivals.map(({ point }) => point)),
    findings,
  );
  return judged.map((each, index) => ({ ...each, candidates: candidates[index] ?? [] }));
}
