import { validate } from '../files/validate.js';
import {
  askJudge,
  comparisonProblems,
  refuseAnswers,
  retroProblems,
} from '../judges/check-answers.js';
import type { Judge } from '../judges/judge.js';
import type { Answers, Audit, RetroAnswer } from '../model/audit.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import type { JudgeIdentity, RetroEvidence, RetroReading } from '../model/judgement.js';
import { storedAnswers } from './audit-schema.js';
import { type AuditParts, buildAudit } from './build-audit.js';
import { evidenceOf } from './evidence.js';
import { evidenceDigest, shortDigest, standsFor } from './freshness.js';
import { pointsOf } from './rules/points.js';
import { retroEvidenceOf } from './rules/retro.js';

/** A PR with all that its audit depends on, apart from a judge. */
export type AuditJob = Omit<AuditParts, 'judge' | 'answers'>;

/** A judge's answers, and whose they are. */
export type Judged = Pick<AuditParts, 'judge' | 'answers'>;

/**
 * The answers in a stored audit, if they are about this very evidence and by the wanted judge or a
 * better one. With no wanted judge, anyone's will do.
 */
export function standingAnswers(
  pull: ClassifiedPull,
  stored: Audit | undefined,
  wanted?: JudgeIdentity,
): Judged | undefined {
  if (!stored?.answers || (wanted && !standsFor(stored.judge, wanted))) return undefined;
  const { judge, answers } = stored;
  const evidence = evidenceOf(pull);
  const fits =
    answers.evidence === evidenceDigest(evidence) &&
    comparisonProblems(evidence, answers.comparison).length === 0;
  return fits ? { judge, answers } : undefined;
}

/** Compares people with agents, and only then shows the judge the retro. */
export async function auditPull(job: AuditJob, judge: Judge, standing?: Judged): Promise<Audit> {
  const judged = standing ?? (await compare(job.pull, judge));
  const unread = unreadRetro(job, judged.answers);
  if (!unread) return auditFrom(job, judged);
  const reading = await judge.readRetro(unread);
  return auditFrom(job, withRetro(judged, unread, reading, judge.identity.name));
}

export function auditFrom(job: AuditJob, { judge, answers }: Judged): Audit {
  // Also fixes the order of the keys, whatever order the judge gave them in.
  const checked = validate(storedAnswers, answers, `The answers of the ${judge.name} judge`);
  return buildAudit({ ...job, judge, answers: checked });
}

export function retroEvidenceFor(job: AuditJob, { comparison }: Answers): RetroEvidence | null {
  return retroEvidenceOf(job.pull, pointsOf(job.pull, comparison, job.corrections).findings);
}

/** The retro, unless there is none or the answers hold a reading that still serves. */
export function unreadRetro(job: AuditJob, answers: Answers): RetroEvidence | null {
  const evidence = retroEvidenceFor(job, answers);
  return evidence && !(answers.retro && serves(answers.retro, evidence)) ? evidence : null;
}

export function withRetro(
  { judge, answers }: Judged,
  evidence: RetroEvidence,
  reading: RetroReading,
  reader: string,
): Judged {
  refuseAnswers(retroProblems(evidence, reading), `The ${reader} judge`);
  const retro: RetroAnswer = {
    ...reading,
    evidence: shortDigest(evidence.retros),
    findings: evidence.findings.map(({ id }) => id),
    judge: reader,
  };
  return { judge, answers: { ...answers, retro } };
}

async function compare(pull: ClassifiedPull, judge: Judge): Promise<Judged> {
  const evidence = evidenceOf(pull);
  const comparison = await askJudge(judge, evidence);
  const notes = judge.notes ?? [];
  const answers = { evidence: evidenceDigest(evidence), comparison, notes, retro: null };
  return { judge: judge.identity, answers };
}

/** A finding that a correction adds can be in the retro only as the other gap that it claims. */
function serves(reading: RetroAnswer, { retros, findings }: RetroEvidence): boolean {
  if (reading.evidence !== shortDigest(retros)) return false;
  return !reading.claims_other_gap || findings.every(({ id }) => reading.findings.includes(id));
}
