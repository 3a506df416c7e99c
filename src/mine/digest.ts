import type {
  GapKind,
  InconclusiveReason,
  RetroAgreement,
  VerdictMismatch,
} from '../model/audit.js';
import type { OutcomeLabel } from '../model/classified-pull.js';
import type { DiagnosticCategory } from '../model/diagnostic-category.js';
import { type FindingOutcome, SEVERITIES, type Severity } from '../model/finding.js';
import type { JudgeIdentity } from '../model/judgement.js';
import type { PullFacts } from './pulls/pull-facts.js';
import type { FileKind } from './pulls/pull-kinds.js';

/** The part of an audit that mining keeps. It is small, because a run holds one for every PR. */
export interface AuditDigest {
  pr: string;
  repo: string;
  url: string;
  title: string;
  closed_at: string | null;
  merged: boolean;
  partial: boolean;
  outcome_label: OutcomeLabel;
  judge: JudgeIdentity;
  /** Each judge that labelled any of it, with the number of its comments. */
  judges: { judge: JudgeIdentity; comments: number }[];
  /** The digest of the taxonomy that its gaps were placed in. */
  taxonomy: string;
  /** The folders and the kinds of file that it touches. */
  folders: string[];
  file_kinds: FileKind[];
  inconclusive_reason: InconclusiveReason | null;
  /** What people raised. */
  findings: FindingDigest[];
  bots: BotDigest[];
  retro_agreement: RetroAgreement;
  retro_url: string | null;
  /** Mining adds these two, from the stored PRs. */
  facts?: PullFacts | undefined;
  reverted_by?: { pr: string; url: string } | undefined;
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
  /** Only the local judge has said whether it is serious. */
  serious_is_guess: boolean;
  /** Only for telling whether one account makes much of a figure. No report names it. */
  author: string;
  lines_changed: boolean | null;
  before_first_review: boolean | null;
  created_at: string;
  confidence: number;
  unclear: boolean;
  corrected: boolean;
  /** A bot raised it before the person did. */
  bot_first: boolean;
  topic: string | null;
  category: DiagnosticCategory | null;
  /** False if its category is only the default, which nobody chose. */
  diagnosed: boolean;
  by_agent: Record<string, 'matched' | GapKind>;
}

export interface BotDigest {
  id: string;
  state: 'reviewed' | 'failed' | 'absent';
  /** An independent person reviewed the PR too. */
  compared: boolean;
  findings: BotFindings[];
  /** The best of its findings that people accepted. */
  best: BestCatch | null;
  /** All that it wrote here was posted under a person's login. */
  under_person_login: boolean;
  /** The ids of people's findings that it raised only under a person's login. */
  pasted_catches: string[];
  verdicts_checked: boolean;
  /** The first mismatch of each kind. */
  wording_mismatch: Mismatch | null;
  severity_mismatch: Mismatch | null;
}

export interface BestCatch {
  url: string;
  text: string;
  serious: boolean;
  severity: Severity;
  /** No other bot raised it, and it was not posted under a person's login. */
  alone: boolean;
}

/** One bot on one PR. */
export interface BotOnPull {
  digest: AuditDigest;
  bot: BotDigest;
}

/**
 * How people received a bot's finding. It is `accepted` if they fixed it, agreed or raised it too,
 * and `rejected` if they disputed it. Otherwise its lines `changed`, or it was `ignored`: no reply
 * came, and they were merged as they were.
 */
export const RECEPTIONS = ['accepted', 'changed', 'rejected', 'ignored', 'unknown'] as const;

/** How many of a bot's findings on a PR are alike in all of these ways. */
export interface BotFindings {
  /** `matched` if a person raised it too. */
  outcome: 'matched' | FindingOutcome;
  reception: (typeof RECEPTIONS)[number];
  severity: Severity;
  lines_changed: boolean | null;
  /** Who posted it and where, if it came under a person's login. */
  pasted: { author: string; url: string } | null;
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

export function isBotReviewed(digest: AuditDigest): boolean {
  return reviewersOf(digest).length > 0;
}

export function missesOf({ digest, bot }: BotOnPull): FindingDigest[] {
  return digest.findings.filter(({ by_agent }) => by_agent[bot.id] !== 'matched');
}

export function isSerious({ serious }: FindingDigest): boolean {
  return serious;
}

/** The best first. */
export function compareCatches(a: BestCatch, b: BestCatch): number {
  return (
    Number(b.alone) - Number(a.alone) ||
    Number(b.serious) - Number(a.serious) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)
  );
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
