import type { OutcomeLabel, RunState, Verdict } from './classified-pull.js';
import type { DiagnosticCategory } from './diagnostic-category.js';
import type { Finding, FindingOutcome } from './finding.js';
import type { Comparison, JudgeIdentity, RetroReading } from './judgement.js';

export const AUDIT_SCHEMA = 1;

/** In order: an audit takes the first that fits. */
export const INCONCLUSIVE_REASONS = [
  'agent-failed',
  'no-review-activity',
  'agent-not-dispatched',
  'no-human-review',
  'author-as-reviewer',
  'silent-approval',
] as const;
export type InconclusiveReason = (typeof INCONCLUSIVE_REASONS)[number];

export const RETRO_AGREEMENTS = [
  'agrees',
  'retro_missed_gap',
  'retro_overstated_gap',
  'no_retro',
] as const;
export type RetroAgreement = (typeof RETRO_AGREEMENTS)[number];

export const GAP_KINDS = ['missed', 'under-rated', 'not-seen'] as const;
export type GapKind = (typeof GAP_KINDS)[number];

/** Where an audit puts a person's finding. */
export const FINDING_STATUSES = ['matched', ...GAP_KINDS, 'unreviewed'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

/** One PR's comparison. The top level treats the agents as one team. */
export interface Audit {
  schema: typeof AUDIT_SCHEMA;
  pr: string;
  url: string;
  title: string;
  head_sha: string;
  closed_at: string | null;
  merged: boolean;
  outcome_label: OutcomeLabel;
  partial: boolean;
  /** The changed files, or if those are unknown the files that were commented on. */
  files: string[];
  /** The best judge whose labels are in use. */
  judge: JudgeIdentity;
  /** How much is whose, beginning with `judge`. */
  judges: JudgeShare[];
  /** Digests of the inputs. The audit is current while all of them, and its judges, are. */
  inputs: Record<string, string>;
  /** Every agent that left a trace on the PR, and every one asked for by name. */
  by_agent: Record<string, AgentResult>;
  matched: MatchedFinding[];
  gaps: Gap[];
  /** Agent findings in no `matches` list. Inconclusive audits have them too. */
  novel_findings: AuditedAgentFinding[];
  unreviewed_findings: HumanFinding[];
  /** People's comments that were judged to be no finding. */
  non_findings: NonFinding[];
  retro_agreement: RetroAgreement;
  retro: { url: string; confidence: number; reason: string } | null;
  verdict_language_mismatch: boolean;
  /** Blocking words under a non-blocking verdict. */
  verdict_mismatches: VerdictMismatch[];
  /** High or critical findings under a non-blocking verdict: a separate count. */
  severity_mismatches: VerdictMismatch[];
  inconclusive: boolean;
  inconclusive_reason: InconclusiveReason | null;
  notes: string[];
  /** The corrections of this PR that fit none of its points, by the id of the point. */
  unapplied_corrections: { id: string; reason: string }[];
  /** What `judge` said, before any correction, so that nothing need be asked twice. */
  answers: Answers | null;
  /** What other judges said, or `judge` at other times, whether or not it still applies. */
  other_answers: JudgeAnswers[];
}

export interface JudgeShare extends JudgeIdentity {
  /** How many of people's comments it labelled. */
  comments: number;
  /** How many of the bots' findings it compared because a better judge had not seen them. */
  late_findings: number;
  /** For how many of the bots' findings it said what became of them. */
  outcomes: number;
  /** Whether it read the retro. */
  retro: boolean;
}

export interface Answers {
  /** A digest of the evidence that they answer. */
  evidence: string;
  comparison: Comparison;
  /** The judge's own notes. */
  notes: string[];
  retro: RetroAnswer | null;
  /** Absent from the audits of the first release. */
  saw?: Basis | undefined;
}

/** What one judge said when it was asked once. */
export interface JudgeAnswers extends Answers {
  judge: JudgeIdentity;
  saw: Basis;
  /** `--force` put a lower judge in its place. */
  overruled?: boolean | undefined;
}

/** Digests of what a judge was shown, by id. An answer applies while those it rests on are the same. */
export interface Basis {
  comments: Record<string, string>;
  /** The bots' findings. */
  findings: Record<string, string>;
  /** The replies to each of those. */
  replies: Record<string, string>;
}

export interface RetroAnswer extends RetroReading {
  /** A digest of the retros that were read. */
  evidence: string;
  /** The comments that were listed as findings at the time. */
  findings: string[];
  /** The name of the judge that read them. */
  judge: string;
}

export interface AgentResult {
  /** The best of its runs: `findings` or `clean` if it reviewed the PR. */
  state: RunState | 'not-dispatched';
  inconclusive_reason: InconclusiveReason | null;
  /** How many of its runs had a known non-blocking verdict, and so were checked. */
  verdicts_checked: number;
  /** Present if all that it wrote here was posted under a person's login. */
  under_person_login?: boolean | undefined;
}

export interface HumanFinding extends Finding {
  /** Left as it is, it would harm users or callers. */
  serious: boolean;
  /** From 0 to 1: that of the least certain judgement behind this finding's place. */
  confidence: number;
  reason: string;
  /** The judge could not tell whether it is a finding, or whether an agent raised it. */
  unclear: boolean;
  /** The name of the judge that labelled it. */
  judge: string;
  /** A person's correction decided it. */
  corrected: boolean;
  /** Only the agents that reviewed the PR. */
  by_agent: Record<string, 'matched' | GapKind>;
  /** URLs of later comments that make the same point. */
  repeats: string[];
  /** The lines that a suggestion in `text` would replace. */
  code: string | null;
  /** Whether the lines under it changed afterwards. Null off the diff, on a whole file, or if unknown. */
  lines_changed: boolean | null;
  /** The whole comment, if `text` is only one of its points. */
  comment?: string | undefined;
  /** The last lines of the diff that an inline comment is on. */
  hunk?: string | undefined;
  /** What it was by the judge's labels, if a correction overrules them. */
  before_correction?: FindingStatus | 'no-finding' | undefined;
  /** Those of these labels that a correction set. */
  corrected_labels?: ('serious' | 'category')[] | undefined;
}

export interface MatchedFinding extends HumanFinding {
  matches: AuditedAgentFinding[];
  first: 'agent' | 'human' | 'unknown';
}

export interface Gap extends HumanFinding {
  kind: GapKind;
  diagnostic_category: DiagnosticCategory;
  /** What an agent rated too low, or only echoed. */
  matches: AuditedAgentFinding[];
  /** Ids of the agent findings that an unclear judgement could not rule out. */
  possible_matches: string[];
  /** The taxonomy topic that a person chose for it. */
  topic: string | null;
  /** The topic that the judge chose, or null if none fits. Absent if the judge was not asked. */
  judged_topic?: string | null | undefined;
  /** Where none fits: the ids of the topics that the judge chose from. */
  topics_offered?: string[] | undefined;
  /** The person wrote it before any bot first reviewed the PR. Absent if that is not known. */
  before_first_review?: boolean | undefined;
}

export interface AuditedAgentFinding extends Finding {
  agent: string;
  serious: boolean;
  outcome: FindingOutcome;
  /** The comment that shows the outcome. */
  outcome_url: string | null;
  /** The agent took it back, which counts as `disputed`. */
  withdrawn: boolean;
  /** Other agents that raised the same problem. */
  shared_with: string[];
  /** Present if a person marked it useful or wrong, which decided its outcome. */
  corrected?: boolean | undefined;
  /** As for a person's finding. It is a weaker sign than `outcome`, and never changes it. */
  lines_changed?: boolean | null | undefined;
  /** Present if anyone replied in its thread, whatever they said. */
  has_reply?: boolean | undefined;
  /** Present if a person posted it, as from a tool on their own machine. */
  under_person_login?: boolean | undefined;
}

export interface NonFinding {
  id: string;
  url: string;
  text: string;
  confidence: number;
  reason: string;
  judge: string;
  corrected: boolean;
  /** What it was by the judge's labels, if a correction struck it out. */
  before_correction?: FindingStatus | undefined;
}

export interface VerdictMismatch {
  agent: string;
  commit: string | null;
  verdict: Verdict;
  url: string;
  /** The blocking sentence, or the start of the severe finding. */
  quote: string;
}

/** Each of the bots' findings once, whether or not a person raised it too. */
export function agentFindingsIn(audit: Audit): AuditedAgentFinding[] {
  const paired = [...audit.matched, ...audit.gaps].flatMap(({ matches }) => matches);
  return [...new Map([...audit.novel_findings, ...paired].map((one) => [one.id, one])).values()];
}
