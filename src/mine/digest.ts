import type {
  GapKind,
  InconclusiveReason,
  RetroAgreement,
  VerdictMismatch,
} from '../model/audit.js';
import type { DiagnosticCategory } from '../model/diagnostic-category.js';
import type { Area, FindingOutcome, Severity } from '../model/finding.js';
import type { JudgeIdentity } from '../model/judgement.js';

/** The part of an audit that mining keeps. It is small, because a run holds one for every PR. */
export interface AuditDigest {
  pr: string;
  repo: string;
  url: string;
  title: string;
  closed_at: string | null;
  partial: boolean;
  judge: JudgeIdentity;
  /** Each judge that labelled any of it, with the number of its comments. */
  judges: { judge: JudgeIdentity; comments: number }[];
  /** The digest of the taxonomy that its gaps were placed in. */
  taxonomy: string;
  /** The folders that it touches, if a person and a bot both reviewed it. */
  folders: string[];
  inconclusive_reason: InconclusiveReason | null;
  /** What people raised. */
  findings: FindingDigest[];
  bots: BotDigest[];
  retro_agreement: RetroAgreement;
  retro_url: string | null;
}

export interface FindingDigest {
  id: string;
  status: 'matched' | GapKind | 'unreviewed';
  url: string;
  text: string;
  path: string | null;
  line: number | null;
  severity: Severity;
  serious: boolean;
  area: Area;
  created_at: string;
  confidence: number;
  unclear: boolean;
  corrected: boolean;
  /** A bot raised it before the person did. */
  bot_first: boolean;
  topic: string | null;
  category: DiagnosticCategory | null;
  by_agent: Record<string, 'matched' | GapKind>;
}

export interface BotDigest {
  id: string;
  state: 'reviewed' | 'failed' | 'absent';
  /** An independent person reviewed the PR too. */
  compared: boolean;
  findings: BotFindings[];
  /** The most severe finding that no other bot raised, and that people raised too or acted on. */
  best: { url: string; text: string } | null;
  verdicts_checked: boolean;
  /** The first mismatch of each kind. */
  wording_mismatch: Mismatch | null;
  severity_mismatch: Mismatch | null;
}

/** How many of a bot's findings had the same outcome, and were also raised by the same other bots. */
export interface BotFindings {
  /** `matched` if a person raised it too. */
  outcome: 'matched' | FindingOutcome;
  shared_with: string[];
  count: number;
}

type Mismatch = Pick<VerdictMismatch, 'url' | 'verdict' | 'quote'>;

/** An independent person and a bot both reviewed it, whether or not the person raised anything. */
export function isCompared({ inconclusive_reason }: Pick<AuditDigest, 'inconclusive_reason'>) {
  return inconclusive_reason === null || inconclusive_reason === 'silent-approval';
}

export function isConclusive({ inconclusive_reason }: AuditDigest): boolean {
  return inconclusive_reason === null;
}

/** Whether the PR closed on that day or later. */
export function closedSince({ closed_at }: AuditDigest, day: string): boolean {
  return closed_at !== null && closed_at >= day;
}

export function gapsOf({ findings }: AuditDigest): FindingDigest[] {
  return findings.filter(({ status }) => status !== 'matched' && status !== 'unreviewed');
}

export function reviewersOf({ bots }: AuditDigest): BotDigest[] {
  return bots.filter(({ state }) => state === 'reviewed');
}

export function isActedOn(outcome: BotFindings['outcome']): boolean {
  return outcome === 'addressed' || outcome === 'endorsed';
}

/** Stands for the files that are in no folder. */
export const ROOT_FOLDER = '/';

/** A file's top folder and the one under it, as `src/` and `src/cli/`. */
export function foldersOf(path: string): string[] {
  const [top, second] = path.split('/').slice(0, -1).filter(Boolean);
  if (top === undefined) return [ROOT_FOLDER];
  return second === undefined ? [`${top}/`] : [`${top}/`, `${top}/${second}/`];
}
