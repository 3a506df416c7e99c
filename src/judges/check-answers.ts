import { splitPointId } from '../model/finding.js';
import {
  type AgentStatement,
  type CommentLabels,
  type Comparison,
  type Evidence,
  labelledPoints,
  type RetroEvidence,
  type RetroReading,
} from '../model/judgement.js';
import { ReviewgapError } from '../util/errors.js';
import { excerpt } from '../util/text.js';

const PROBLEMS_SHOWN = 5;

/** Whether there is a comment to label, a reply to a bot, or two bots' findings to set side by side. */
export function needsReading({ comments, agent_findings }: Evidence): boolean {
  return (
    comments.length > 0 ||
    agent_findings.some(hasPersonsReply) ||
    new Set(agent_findings.map(({ agent }) => agent)).size > 1
  );
}

/** What a bot says under its own finding is the classifier's to read. */
export function hasPersonsReply({ replies = [] }: AgentStatement): boolean {
  return replies.some(({ speaker }) => speaker !== 'agent');
}

/** What is wrong with a comparison: ids that the evidence lacks, and comments left unanswered. */
export function comparisonProblems(
  evidence: Evidence,
  { comments, shared, outcomes = [] }: Comparison,
): string[] {
  const shown = [...(evidence.answered ?? []), ...evidence.comments];
  const places = new Map(shown.map(({ id }, place) => [id, place]));
  const findings = new Map(evidence.agent_findings.map((finding) => [finding.id, finding]));
  const points = comments.flatMap(labelledPoints);
  const named = new Set([
    ...points.flatMap(({ match }) => match.ids),
    ...shared.flat(),
    ...outcomes.map(({ id }) => id),
  ]);
  const invented = [...named].filter((id) => !findings.has(id));
  const pastTheEnd = outcomes.filter(
    ({ id, reply }) => reply !== null && findings.has(id) && !findings.get(id)?.replies?.[reply],
  );
  return [
    ...unansweredProblems(evidence, comments),
    ...points.flatMap((point) => pointProblems(point, places)),
    ...invented.map((id) => `${quoted(id)} is not one of the agent findings.`),
    ...pastTheEnd.map(({ id, reply }) => `${quoted(id)} has no reply ${reply}; the first is 0.`),
  ];
}

/** What keeps some answers from being exactly one for each comment. */
export function unansweredProblems(
  { comments }: Pick<Evidence, 'comments'>,
  answers: { id: string }[],
): string[] {
  const asked = new Set(comments.map(({ id }) => id));
  const unanswered = new Set(asked);
  const problems = answers.flatMap(({ id }) => {
    if (!asked.has(id)) return `${quoted(id)} is not one of the comments.`;
    return unanswered.delete(id) ? [] : `${quoted(id)} is answered twice.`;
  });
  return [...problems, ...[...unanswered].map((id) => `${quoted(id)} has no answer.`)];
}

export function retroProblems({ findings }: RetroEvidence, reading: RetroReading): string[] {
  return reading.named_gaps
    .filter((named) => !findings.some(({ id }) => id === named))
    .map((id) => `${quoted(id)} is not one of the findings.`);
}

export function refuseAnswers(problems: string[], source: string): void {
  if (problems.length === 0) return;
  const shown = problems.slice(0, PROBLEMS_SHOWN);
  if (problems.length > shown.length) shown.push(`And ${problems.length - shown.length} more.`);
  throw new ReviewgapError(`${source} gave answers that do not fit: ${shown.join(' ')}`, {
    code: 'bad-answers',
  });
}

function isEarlier(id: string, than: string, places: Map<string, number>): boolean {
  const [a, b] = [splitPointId(id), splitPointId(than)];
  if (a.comment === b.comment) return (a.point ?? 1) < (b.point ?? 1);
  return (places.get(a.comment) ?? Infinity) < (places.get(b.comment) ?? 0);
}

function pointProblems({ id, repeats, match }: CommentLabels, places: Map<string, number>) {
  const problems: string[] = [];
  if (repeats !== null && !isEarlier(repeats, id, places)) {
    problems.push(`${quoted(id)} repeats ${quoted(repeats)}, which is not an earlier comment.`);
  }
  if (match.answer === 'yes' && match.ids.length === 0) {
    problems.push(`${quoted(id)} has a match but names no agent finding.`);
  }
  return problems;
}

export function quoted(id: string): string {
  return `"${excerpt(id, 120)}"`;
}
