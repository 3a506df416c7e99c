import type { Area, Severity } from '../classify/finding.js';
import type { ReviewState } from '../github/pull-record.js';
import type { Channel } from '../workspace/pull-ref.js';
import type { DiagnosticCategory } from './diagnostic-category.js';

/** A judge labels; code counts. It never sees the retro until its comparison is done. */
export interface Judge {
  identity: JudgeIdentity;
  /** What every audit by this judge should say, such as that its model could not be loaded. */
  notes?: string[];
  compare(evidence: Evidence): Promise<Comparison>;
  readRetro(evidence: RetroEvidence): Promise<RetroReading>;
}

export interface JudgeIdentity {
  name: string;
  model: string | null;
  /** Changes whenever the same evidence could get other answers. */
  version: string;
}

export interface Evidence {
  pr: string;
  title: string;
  files: string[];
  /** What people other than the PR's author wrote, oldest first. */
  comments: HumanComment[];
  agent_findings: AgentStatement[];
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
}

export interface CommentLabels {
  id: string;
  /** Does it ask for a change or name a defect? */
  finding: Judgement;
  /** An earlier comment whose point this one only repeats or carries on. */
  repeats: string | null;
  /** Did an agent raise the same problem? `ids` are the agent findings that do, or may. */
  match: Judgement & { ids: string[] };
  severity: Severity;
  area: Area;
  diagnostic_category: DiagnosticCategory;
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
