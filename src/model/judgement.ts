import type { DiagnosticCategory } from './diagnostic-category.js';
import { type Area, type FindingOutcome, pointId, type Severity } from './finding.js';
import type { ReviewState } from './pull-record.js';
import type { Channel } from './pull-ref.js';

export interface JudgeIdentity {
  name: string;
  model: string | null;
  /** Changes whenever the same evidence could get other answers. */
  version: string;
  /** Set on a program's own judge that has a built-in one's name, such as `claude`. */
  custom?: boolean | undefined;
}

export interface Evidence {
  pr: string;
  title: string;
  files: string[];
  /** What people other than the PR's author wrote, oldest first. */
  comments: HumanComment[];
  /** Where only some comments are new: the others, which need no answer but may be repeated. */
  answered?: HumanComment[];
  agent_findings: AgentStatement[];
  /** The pinned taxonomy, for a judge that places findings in topics. */
  topics?: TopicChoice[];
}

export interface TopicChoice {
  id: string;
  title: string;
  description: string;
}

export interface Statement {
  id: string;
  text: string;
  path: string | null;
  line: number | null;
  start_line: number | null;
  diff_hunk: string | null;
}

export interface AgentStatement extends Statement {
  agent: string;
  /** What was said in its threads afterwards, oldest first, the PR's author included. */
  replies?: ThreadTurn[];
}

export interface HumanComment extends Statement {
  channel: Channel;
  review_state: ReviewState | null;
  /** The rest of its thread. */
  before: ThreadTurn[];
  after: ThreadTurn[];
}

export interface ThreadTurn {
  speaker: 'pr-author' | 'same-reviewer' | 'other-reviewer' | 'agent';
  text: string;
  /** The id of the comment or agent finding, where the evidence lists it. */
  id: string | null;
}

export type Answer = 'yes' | 'no' | 'unclear';

export interface Judgement {
  answer: Answer;
  /** From 0 to 1: how sure the judge is of its answer. */
  confidence: number;
  reason: string;
}

export interface Comparison {
  /** One for each of the evidence's comments. */
  comments: CommentLabels[];
  /** Pairs of findings by different agents that raise the same problem. */
  shared: [string, string][];
  /** What became of the agent findings that have replies. */
  outcomes?: OutcomeLabels[] | undefined;
}

export interface OutcomeLabels {
  /** The agent finding's. */
  id: string;
  outcome: FindingOutcome;
  /** The index, in its `replies`, of the reply that shows the outcome. */
  reply: number | null;
  confidence: number;
  reason: string;
}

/** The labels of a comment are those of its first point. */
export interface CommentLabels extends PointLabels {
  id: string;
  /** Its second and later points, in order. Each is a finding of its own. */
  further_points?: PointLabels[] | undefined;
}

export interface PointLabels {
  /** The point's own words, where the comment makes several. Default: the whole comment. */
  text?: string | undefined;
  /** Does it ask for a change or name a defect? */
  finding: Judgement;
  /** The id of an earlier comment or point that this one only repeats or carries on. */
  repeats: string | null;
  /** Did an agent raise the same problem? `ids` are the agent findings that do, or may. */
  match: Judgement & { ids: string[] };
  severity: Severity;
  area: Area;
  diagnostic_category: DiagnosticCategory;
  /** Left as it is, would users or callers be harmed? Default: whether it is high or critical. */
  serious?: boolean | undefined;
  /** The id of one of the evidence's topics, or null if none fits. Absent if it was not asked. */
  topic?: string | null | undefined;
  /** Where no topic fits: the ids of those that the judge chose from. */
  topics_offered?: string[] | undefined;
}

export interface TopicLabels {
  /** A point's. */
  id: string;
  topic: string | null;
}

export interface RetroEvidence {
  pr: string;
  /** Oldest first. */
  retros: string[];
  /** The human findings of the finished comparison. */
  findings: Pick<Statement, 'id' | 'text' | 'path'>[];
}

export interface RetroReading {
  /** The human findings that the retro says the agent missed or under-rated. */
  named_gaps: string[];
  /** Whether it also claims a miss that is none of the listed findings. */
  claims_other_gap: boolean;
  confidence: number;
  reason: string;
}

/** A comment's points in order, each under its own id. */
export function labelledPoints({ further_points = [], ...first }: CommentLabels): CommentLabels[] {
  return [first, ...further_points].map((labels, index) => ({
    ...labels,
    id: pointId(first.id, index + 1),
  }));
}
