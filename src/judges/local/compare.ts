import type {
  AgentStatement,
  CommentLabels,
  Comparison,
  Evidence,
  HumanComment,
  Judgement,
} from '../../model/judgement.js';
import { type AreaWeights, areaOf } from '../../text/english/area.js';
import { categoryOf } from '../../text/english/category.js';
import { severityOf } from '../../text/english/severity.js';
import type { Features } from '../../util/logistic.js';
import { judgeFinding } from './finding.js';
import { judgeMatch, type Matcher, matcherOf } from './match.js';
import { type Point, pointOf } from './point.js';
import { repeatedFinding, sharedFindings } from './repeats.js';

/** All that is fitted to data. A benchmark passes weights that never saw the PR in hand. */
export interface Weights {
  finding: Features;
  match: Features;
  area: AreaWeights;
}

interface ReadEvidence {
  comments: { point: Point<HumanComment>; finding: Judgement }[];
  findings: Point<AgentStatement>[];
  matcher: Matcher;
}

export function compare(evidence: Evidence, weights: Weights): Comparison {
  const { comments, findings, matcher } = readEvidence(evidence, weights.finding);
  const earlier: Point<HumanComment>[] = [];
  const labels = comments.map(({ point, finding }): CommentLabels => {
    const { id, text, path } = point.statement;
    const isFinding = finding.answer !== 'no';
    const repeats = isFinding ? repeatedFinding(point, earlier, weights.match) : null;
    if (isFinding) earlier.push(point);
    return {
      id,
      finding,
      repeats,
      match: judgeMatch(point, matcher(point), weights.match),
      severity: severityOf(text),
      area: areaOf(text, path, weights.area),
      diagnostic_category: categoryOf(point.words),
    };
  });
  return { comments: labels, shared: sharedFindings(findings, weights.match) };
}

/** All that comes before the weights of a match, which are fitted on it. */
export function readEvidence(evidence: Evidence, findingWeights: Features): ReadEvidence {
  const findings = evidence.agent_findings.map(pointOf);
  const comments = evidence.comments.map((comment) => ({
    point: pointOf(comment),
    finding: judgeFinding(comment, findingWeights),
  }));
  // A reply takes its words from its thread, so only a finding that stands alone is a rival.
  const rivals = comments
    .filter(({ point, finding }) => finding.answer !== 'no' && point.statement.before.length === 0)
    .map(({ point }) => point);
  return { comments, findings, matcher: matcherOf(findings, rivals) };
}
