import { pointId } from '../../model/finding.js';
import type {
  CommentLabels,
  Comparison,
  Evidence,
  HumanComment,
  Judgement,
  PointLabels,
} from '../../model/judgement.js';
import { areaOf } from '../../text/english/area.js';
import { categoryOf } from '../../text/english/category.js';
import { splitPoints } from '../../text/english/points.js';
import { isSeriousFinding } from '../../text/english/serious.js';
import { severityOf } from '../../text/english/severity.js';
import type { Features } from '../../util/logistic.js';
import { judgeFinding } from './finding.js';
import { judgeMatch, type Matcher, matcherOf } from './match.js';
import { judgeOutcome } from './outcome.js';
import { type ParsedStatement, parseStatement } from './parsed-statement.js';
import { repeatFinder, sharedFindings } from './repeats.js';
import type { Weights } from './weights.js';

/** One point of a comment: as a rule the whole of it. */
interface JudgedPoint {
  point: ParsedStatement<HumanComment>;
  finding: Judgement;
}

interface ParsedEvidence {
  /** For each comment, its points in order. */
  comments: { id: string; points: JudgedPoint[] }[];
  matcher: Matcher;
}

export function compare(evidence: Evidence, weights: Weights): Comparison {
  const { comments, matcher } = parseEvidence(evidence, weights.finding);
  const earlier: ParsedStatement<HumanComment>[] = [];
  const repeatedFinding = repeatFinder(earlier, weights.match);

  function labelsOf({ point, finding }: JudgedPoint): PointLabels {
    const { text, path } = point.statement;
    const severity = severityOf(text);
    return {
      finding,
      repeats: finding.answer === 'no' ? null : repeatedFinding(point),
      match: judgeMatch(point, matcher(point), weights.match),
      severity,
      serious: isSeriousFinding({ text, path, severity }, weights.serious, weights.area),
      area: areaOf(text, path, weights.area),
      diagnostic_category: categoryOf(point.words),
    };
  }

  const labelled = comments.flatMap(({ id, points }): CommentLabels[] => {
    const [first, ...further_points] = points.map((each) => ({
      ...labelsOf(each),
      ...(points.length > 1 && { text: each.point.statement.text }),
    }));
    earlier.push(...points.filter(isFinding).map(({ point }) => point));
    return first ? [{ id, ...first, ...(further_points.length > 0 && { further_points }) }] : [];
  });
  const outcomes = evidence.agent_findings.flatMap(
    (each) => judgeOutcome(each, weights.reply) ?? [],
  );
  return {
    comments: labelled,
    shared: sharedFindings(evidence.agent_findings, weights.match),
    outcomes,
  };
}

/** All that comes before the weights of a match, which are fitted on it. */
export function parseEvidence(evidence: Evidence, findingWeights: Features): ParsedEvidence {
  const comments = evidence.comments.map((comment) => ({
    id: comment.id,
    points: judgedPoints(comment, findingWeights),
  }));
  // A reply takes its words from its thread, so only a finding that stands alone is a rival.
  const rivals = comments
    .flatMap(({ points }) => points.filter(isFinding))
    .map(({ point }) => point)
    .filter(({ statement }) => statement.before.length === 0);
  return { comments, matcher: matcherOf(evidence.agent_findings, rivals) };
}

/** A reply stays whole, since much of it answers its thread and makes no point of its own. */
function judgedPoints(comment: HumanComment, weights: Features): JudgedPoint[] {
  const whole = judgeFinding(comment, weights);
  const staysWhole = whole.answer === 'no' || comment.before.length > 0;
  const texts = staysWhole ? [comment.text] : splitPoints(comment.text);
  return texts.map((text, index) => {
    const part = { ...comment, id: pointId(comment.id, index + 1), text };
    const own = texts.length > 1 ? judgeFinding(part, weights) : whole;
    return { point: parseStatement(part), finding: own.answer === 'no' ? whole : own };
  });
}

function isFinding({ finding }: JudgedPoint): boolean {
  return finding.answer !== 'no';
}
