import type {
  AuditedAgentFinding,
  Gap,
  HumanFinding,
  MatchedFinding,
  NonFinding,
} from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import { type AgentFinding, isSevere } from '../../model/finding.js';
import { hasSuggestion } from '../../text/markdown/prose.js';
import { unique } from '../../util/collections.js';
import { excerpt } from '../../util/text.js';
import { commentedCode, endOfHunk } from './commented-code.js';
import { findingsWithIds } from './findings-by-id.js';
import type { ReviewHistory } from './history.js';
import type { ReviewPoint } from './points.js';
import { earliest, type Score, scoreAgent } from './score-agent.js';

/** The agents that reviewed a PR, and what they found. */
export interface Team {
  pull: ClassifiedPull;
  histories: Map<string, ReviewHistory>;
  findings: AgentFinding[];
  audited: Map<string, AuditedAgentFinding>;
}

/** The team does as well as its best member. */
const BEST_FIRST: Score['result'][] = ['matched', 'under-rated', 'missed', 'not-seen'];
const NON_FINDING_LENGTH = 300;

/** A human finding as matched or as a gap, for the team and for each agent that reviewed. */
export function placeFinding(team: Team, point: ReviewPoint, judge: string): MatchedFinding | Gap {
  const { labels, correction } = point;
  const named = findingsWithIds(team.findings, labels.match.ids);
  const raised = labels.match.answer === 'yes' ? named : [];
  const scores = [...team.histories].map(([agent, history]) => {
    const own = raised.filter((finding) => finding.agent === agent);
    return { agent, ...scoreAgent(history, point, own) };
  });
  const result = BEST_FIRST.find((each) => scores.some((score) => score.result === each));
  const best = scores.filter((score) => score.result === result);

  const isByOthers = labels.match.answer !== 'no' && labels.match.ids.length > 0 && !named.length;
  const doubted = labels.match.answer === 'unclear' && !isByOthers;
  const why = isByOthers ? 'Only an agent outside this audit came near it.' : labels.match.reason;
  const base = humanFinding(team.pull, point, judge);
  const finding: HumanFinding = {
    ...base,
    confidence: Math.min(base.confidence, rounded(labels.match.confidence)),
    reason: unique([base.reason, why, best[0]?.remark ?? ''])
      .join(' ')
      .trim(),
    unclear: base.unclear || doubted || best.some(({ unclear }) => unclear),
    by_agent: Object.fromEntries(scores.map((score) => [score.agent, score.result])),
  };
  const matches = raised.flatMap(({ id }) => team.audited.get(id) ?? []);
  if (result === 'matched') {
    return { ...finding, matches, first: earliest(best.map(({ first }) => first)) };
  }
  return {
    ...finding,
    kind: result ?? 'missed',
    diagnostic_category: correction?.category ?? labels.diagnostic_category,
    matches,
    possible_matches: doubted ? named.map(({ id }) => id) : [],
    topic: correction?.topic ?? null,
    ...(labels.topic !== undefined && { judged_topic: labels.topic }),
    ...(labels.topics_offered && { topics_offered: labels.topics_offered }),
    ...timingOf(team, point.item),
  };
}

/** An edit in place can lose the time of a first review, and then only an earlier one tells. */
function timingOf({ histories }: Team, { created_at }: Item): Pick<Gap, 'before_first_review'> {
  const runs = [...histories.values()].map((history) => history.runs);
  const isEarlier = runs.flat().some((run) => run.created_at && run.created_at <= created_at);
  if (isEarlier) return { before_first_review: false };
  return runs.every(([first]) => first?.created_at) ? { before_first_review: true } : {};
}

/** A human finding before any agent is compared with it. */
export function humanFinding(
  pull: ClassifiedPull,
  point: ReviewPoint,
  judge: string,
): HumanFinding {
  const { item, text, labels } = point;
  const hunk = item.inline && endOfHunk(item.inline);
  const corrected_labels = (['serious', 'category'] as const).filter(
    (label) => point.correction?.[label] !== undefined,
  );
  return {
    id: `${pull.pr}#${labels.id}`,
    source_id: item.source_id,
    url: item.url,
    author: item.author,
    agent: null,
    text,
    path: item.inline?.path ?? null,
    line: item.inline?.line ?? null,
    commit: item.commit,
    severity: labels.severity,
    area: labels.area,
    created_at: item.created_at,
    serious: labels.serious ?? isSevere(labels.severity),
    confidence: rounded(labels.finding.confidence),
    reason: labels.finding.reason,
    unclear: labels.finding.answer === 'unclear',
    judge,
    corrected: point.correction !== undefined,
    by_agent: {},
    repeats: unique(point.repeats.map(({ url }) => url)),
    code: item.inline && hasSuggestion(text) ? commentedCode(item.inline) : null,
    lines_changed: item.inline?.lines_changed ?? null,
    ...(text !== item.text && { comment: item.text }),
    ...(hunk && { hunk }),
    ...(point.before && { before_correction: point.before }),
    ...(corrected_labels.length > 0 && { corrected_labels }),
  };
}

export function nonFinding(pull: ClassifiedPull, point: ReviewPoint, judge: string): NonFinding {
  return {
    id: `${pull.pr}#${point.labels.id}`,
    url: point.item.url,
    text: excerpt(point.text, NON_FINDING_LENGTH),
    confidence: rounded(point.labels.finding.confidence),
    reason: point.labels.finding.reason,
    judge,
    corrected: point.correction?.is !== undefined,
    ...(point.before && point.before !== 'no-finding' && { before_correction: point.before }),
  };
}

export function rounded(confidence: number): number {
  return Math.round(confidence * 100) / 100;
}
