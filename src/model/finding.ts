import { fragmentOf, type ItemRef } from './pull-ref.js';

/** Most severe first. `unknown` has no rank. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info', 'unknown'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const AREAS = ['correctness', 'security', 'performance', 'maintainability'] as const;
export type Area = (typeof AREAS)[number];

export const FINDING_OUTCOMES = ['endorsed', 'addressed', 'disputed', 'unknown'] as const;
export type FindingOutcome = (typeof FINDING_OUTCOMES)[number];

/** A point that asks for a change or names a defect. */
export interface Finding {
  /** Stable across runs: the PR, the item's URL fragment and the place within the item. */
  id: string;
  source_id: number;
  url: string;
  author: string;
  /** Null for a person's. */
  agent: string | null;
  text: string;
  path: string | null;
  line: number | null;
  commit: string | null;
  severity: Severity;
  area: Area;
  created_at: string;
}

/** One piece of evidence of what became of an agent's finding. "Resolved" is not "fixed". */
export interface FindingEvent {
  type: 'addressed' | 'withdrawn' | 'endorsed' | 'disputed' | 'resolved';
  /** Who said or did it, if known. */
  by: string | null;
  url: string;
}

/** An agent's finding, once for the PR. The fields of `Finding` are of its first statement. */
export interface AgentFinding extends Finding {
  agent: string;
  start_line: number | null;
  diff_hunk: string | null;
  /** Ids of its later statements, in other items and rounds. */
  repeats: string[];
  /** The texts of those statements, where they differ from `text`. Any may show what was meant. */
  rewordings: string[];
  /** The first comment of each thread that states it. */
  thread_ids: number[];
  /** False for remarks on the process and for notes that find nothing wrong. */
  comparable: boolean;
  /** Read from its words and its severity, as for a person's finding. */
  serious: boolean;
  /** From its threads, oldest first; then from its own text; then from the conversation. */
  events: FindingEvent[];
}

/** The id of a person's finding, or of the first in an agent's inline comment. */
export function findingId(pr: string, item: ItemRef): string {
  return `${pr}#${fragmentOf(item)}`;
}

/** A comment's first point has the comment's id. Its second is `ID.2`, and so on. */
export function pointId(commentId: string, point: number): string {
  return point === 1 ? commentId : `${commentId}.${point}`;
}

/** Splits `ID.2` into the comment's id and the point's number, which is null if there is none. */
export function splitPointId(id: string): { comment: string; point: number | null } {
  const [, comment = id, point] = /^(.*\d)\.([1-9]\d{0,3})$/.exec(id) ?? [];
  return { comment, point: point ? Number(point) : null };
}

/** An id or a URL without its PR, such as `discussion_r7.2`. It outlasts a renamed repository. */
export function withoutPull(name: string): string {
  return name.slice(name.lastIndexOf('#') + 1);
}

/** A test of whether something is by one of the chosen bots, or by no bot. None means every bot. */
export function isByOneOf(agents: string[]): (written: { agent: string | null }) => boolean {
  return ({ agent }) => agents.length === 0 || agent === null || agents.includes(agent);
}

/** Whether a finding is serious, where no judge has said. */
export function isSevere(severity: Severity): boolean {
  return severity === 'critical' || severity === 'high';
}
