import {
  type Comparison,
  type Evidence,
  type HumanComment,
  labelledPoints,
} from '../model/judgement.js';
import { groupBy, sum } from '../util/collections.js';
import { isMiss, type ReplayCase } from './cases.js';
import type { ReviewerFinding } from './reviewers/reviewer.js';
import type { RunOutput } from './runs.js';

/** One run, once the judge has read it. */
export interface JudgedRun {
  /** How many findings it made. */
  findings: number;
  addedLines: number;
  /** For each case that it raised, by id, the finding that raised it. */
  raised: Map<string, ReviewerFinding>;
}

/** The cases at one commit of one PR, with every repeat of each arm. With one arm, `control` is empty. */
export interface Trial {
  pr: string;
  cases: ReplayCase[];
  control: JudgedRun[];
  candidate: JudgedRun[];
}

export type ArmName = 'control' | 'candidate';

export interface ArmScore {
  /** How many of the past misses it raised. */
  caught: number;
  /** How many past misses were run. */
  of: number;
  /** How many of the past catches it raised again. */
  kept: number;
  /** Null if no PR was reviewed. */
  findings_per_pr: number | null;
}

/** A case that one arm raised and the other did not. */
export interface ChangedCase {
  id: string;
  kind: ReplayCase['kind'];
  pr: string;
  /** The past comment. */
  url: string;
  path: string | null;
  line: number | null;
  text: string;
  /** What the arm that raised it said. Null for a past catch that a lone arm did not raise. */
  finding: ReviewerFinding | null;
}

/** More than `most` findings beyond the past ones, or at least `least` that are also this share of the added lines. */
const FLOOD = { most: 50, least: 10, share: 0.7 };

/** Among so many comments one is bound to be right, and nobody would find it. It raises nothing. */
export function isFlood(findings: number, addedLines: number, pastFindings = 0): boolean {
  return (
    findings - pastFindings > FLOOD.most ||
    (findings >= FLOOD.least && findings >= addedLines * FLOOD.share)
  );
}

/** What the judge is asked about a run, or null if it could not have raised anything. */
export function evidenceOfRun(
  pull: Pick<Evidence, 'pr' | 'title' | 'files'>,
  comments: HumanComment[],
  { findings, added_lines }: RunOutput,
): Evidence | null {
  if (comments.length === 0 || findings.length === 0) return null;
  if (isFlood(findings.length, added_lines, comments.length)) return null;
  const agent_findings = findings.map(({ file, start_line, end_line, message }, at) => ({
    id: findingName(at),
    agent: 'reviewer',
    text: message,
    path: file,
    line: end_line ?? start_line,
    start_line,
    diff_hunk: null,
  }));
  return { ...pull, comments, agent_findings };
}

/** `caseIds` gives the case of each comment that the judge was shown. "Unclear" is not raised. */
export function judgedRun(
  { findings, added_lines }: RunOutput,
  comparison: Comparison | null,
  caseIds: Map<string, string>,
): JudgedRun {
  const byName = new Map(findings.map((finding, at) => [findingName(at), finding]));
  const raised = new Map<string, ReviewerFinding>();
  for (const labels of comparison?.comments ?? []) {
    const matched = labelledPoints(labels).find(({ match }) => match.answer === 'yes');
    const [caseId, finding] = [caseIds.get(labels.id), byName.get(matched?.match.ids[0] ?? '')];
    if (caseId && finding) raised.set(caseId, finding);
  }
  return { findings: findings.length, addedLines: added_lines, raised };
}

export function scoreArm(trials: Trial[], arm: ArmName): ArmScore {
  const raised = trials.flatMap((trial) =>
    trial.cases.filter(({ id }) => usualFinding(trial[arm], id)),
  );
  return {
    caught: raised.filter(isMiss).length,
    of: trials.flatMap(({ cases }) => cases).filter(isMiss).length,
    kept: raised.filter(({ kind }) => kind === 'catch').length,
    findings_per_pr:
      trials.length === 0 ? null : mean(meansByPull(trials, arm, ({ findings }) => findings)),
  };
}

/** A lone arm is compared with history, where the catches were raised and the misses were not. */
export function changedCases(trials: Trial[]): { gained: ChangedCase[]; lost: ChangedCase[] } {
  const changes = trials.flatMap(({ cases, control, candidate }) =>
    cases.flatMap(({ id, kind, pr, finding: past }) => {
      const [before, after] = [usualFinding(control, id), usualFinding(candidate, id)];
      const wasRaised = control.length > 0 ? before !== undefined : kind === 'catch';
      if (!past || wasRaised === (after !== undefined)) return [];
      const { url, path, line, text } = past;
      const finding = after ?? before ?? null;
      return [{ wasRaised, changed: { id, kind, pr, url, path, line, text, finding } }];
    }),
  );
  return {
    gained: changes.filter(({ wasRaised }) => !wasRaised).map(({ changed }) => changed),
    lost: changes.filter(({ wasRaised }) => wasRaised).map(({ changed }) => changed),
  };
}

/** One number for each PR: its mean over an arm's runs, at all of its commits. */
export function meansByPull(
  trials: Trial[],
  arm: ArmName,
  count: (run: JudgedRun) => number,
): number[] {
  return [...groupBy(trials, ({ pr }) => pr).values()].map((own) =>
    mean(own.flatMap((trial) => trial[arm]).map(count)),
  );
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** A finding that raised the case, if more than half of the repeats raised it. */
function usualFinding(runs: JudgedRun[], id: string): ReviewerFinding | undefined {
  const findings = runs.flatMap(({ raised }) => raised.get(id) ?? []);
  return findings.length > runs.length / 2 ? findings[0] : undefined;
}

function findingName(index: number): string {
  return `finding-${index + 1}`;
}
