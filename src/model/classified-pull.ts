import type { AgentFinding, Finding } from './finding.js';
import type { ResolutionReason, ReviewState } from './pull-record.js';
import type { Channel } from './pull-ref.js';

export type ItemClass =
  'review_agent_finding' | 'retro_summary' | 'human_review' | 'human_comment' | 'bot_noise';

export type ItemKind =
  'findings' | 'clean' | 'summary' | 'skipped' | 'failed' | 'reply' | 'noise' | 'unparsed';

export type OutcomeLabel = 'ready-for-merge' | 'requires-manual-review' | 'rejected' | 'none';
export type RunState = 'findings' | 'clean' | 'skipped' | 'failed' | 'unparsed';
export type Verdict = 'approve' | 'comment' | 'request-changes' | 'reject' | 'unknown';

/** Who wrote each item of a PR and what it says: all that an audit reads. */
export interface ClassifiedPull {
  pr: string;
  url: string;
  title: string;
  head_sha: string;
  pr_author: string;
  closed_at: string | null;
  merged: boolean;
  outcome_label: OutcomeLabel;
  partial: boolean;
  /** SHAs in the order of the branch. */
  commits: string[];
  files: string[];
  /** Every review and comment, oldest first. */
  items: Item[];
  /** Each agent's, oldest first. */
  runs: AgentRun[];
  agent_findings: AgentFinding[];
  notices: Notice[];
}

export interface Item {
  source_id: number;
  channel: Channel;
  url: string;
  author: string;
  by_pr_author: boolean;
  created_at: string;
  class: ItemClass;
  agent: string | null;
  /** Null for a person's. */
  kind: ItemKind | null;
  /** The body without hidden state, prompts and signed links. Empty for noise and summaries. */
  text: string;
  /** Of the body as it was written, so it changes with an edit and not with a new release. */
  body_digest: string;
  /** A person's item has at most one, and the audit's judge has the last word on it. */
  findings: Finding[];
  commit: string | null;
  review_state: ReviewState | null;
  inline: InlinePlace | null;
  gone: boolean;
  /** A stacking tool's notice, posted under a person's login. It asks nothing of the PR. */
  is_stack_notice?: true;
  /** It holds more findings than its agent's adapter could read. */
  partly_read?: true;
  /** An agent's text that a person posted, as from a tool on their own machine. */
  under_person_login?: true;
}

export interface InlinePlace {
  /** The first comment of the thread: this item's own id if it is that comment. */
  thread_id: number;
  path: string;
  line: number | null;
  start_line: number | null;
  diff_hunk: string;
  /** Whether a later commit changed these lines. Null where the source cannot tell. */
  outdated: boolean | null;
  /** The same, but null on a whole file, which any edit makes outdated. */
  lines_changed: boolean | null;
  /** Why its thread was resolved, where GitHub records that. */
  resolution_reason: ResolutionReason | null;
}

/** One review of one commit by one agent, however many items it is spread over. */
export interface AgentRun {
  agent: string;
  state: RunState;
  /** Possibly abbreviated. */
  commit: string | null;
  /** Null for an agent that gives no verdicts. */
  verdict: Verdict | null;
  url: string;
  /** Null where an edit in place has lost the time. */
  created_at: string | null;
  /** Its own prose: no trailers, code, quotations or remarks on the process. Only with a verdict. */
  wording: string;
  /** The merged findings that this run states, each with the severity that it gave them. */
  findings: Pick<Finding, 'id' | 'severity'>[];
}

/** Something that the user should know, because it can skew the figures. */
export interface Notice {
  type: 'unknown-bot' | 'machine-account' | 'unparsed-layout' | 'history-lost';
  /** The account's login for the first two types, and the agent's id for the others. */
  subject: string;
  url: string;
}
