import { validate } from '../files/validate.js';
import { askJudge } from '../judges/ask-judge.js';
import { refuseAnswers, retroProblems } from '../judges/check-answers.js';
import type { Judge } from '../judges/judge.js';
import { isSameJudge, judgeKind, loadLocalJudge, standsFor } from '../judges/registry.js';
import type { Audit, JudgeAnswers } from '../model/audit.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import type {
  Comparison,
  Evidence,
  JudgeIdentity,
  RetroEvidence,
  RetroReading,
} from '../model/judgement.js';
import { basisOf, retroDigest } from './answers/basis.js';
import { combine, openQuestions } from './answers/combine.js';
import { noAnswers, overruling, preferring, withAnswers } from './answers/kept.js';
import { judgeAnswers } from './audit-schema.js';
import { type AuditJob, buildAudit, retroReader } from './build-audit.js';
import { evidenceOf } from './evidence.js';
import { shortDigest } from './freshness.js';
import { pointsOf } from './rules/points.js';
import { retroEvidenceOf, retrosOf } from './rules/retro.js';

/**
 * Asks a judge what the kept answers leave open, and builds the audit. The judge compares people
 * with bots first, and only then sees the retro.
 */
export async function auditPull(
  job: AuditJob,
  judge: Judge,
  kept: JudgeAnswers[] = [],
): Promise<Audit> {
  const answers = await answerAll(job, judge, preferring(kept, judge.identity));
  return judgeKind(judge.identity).isFree ? buildAudit(job, answers) : completeAudit(job, answers);
}

/** The audit with everything judged again. Other judges' answers stay in it, out of use. */
export async function forceAudit(
  job: AuditJob,
  judge: Judge,
  kept: JudgeAnswers[],
): Promise<Audit> {
  const { identity } = judge;
  const evidence = evidenceOf(job.pull);
  const added = answersOf(job.pull, evidence, judge, await askJudge(judge, evidence));
  const others = overruling(withoutRetro(kept, identity), identity);
  return auditPull(job, judge, withAnswers(others, added));
}

/** The audit from kept answers, with the local judge's for whatever they leave open. */
export async function completeAudit(job: AuditJob, kept: JudgeAnswers[]): Promise<Audit> {
  return buildAudit(job, await answerAll(job, await loadLocalJudge(), kept));
}

/** Whether kept answers by this judge or a better one, or else by anyone, leave nothing open. */
export function isAnswered(job: AuditJob, kept: JudgeAnswers[], judge?: JudgeIdentity): boolean {
  return !openQuestions(job.pull, kept, judge).any && !unreadRetro(job, kept, judge);
}

/**
 * What a judge is to be shown, or null if it has nothing to answer. A free judge is shown the whole
 * PR, so that its answers do not depend on the order in which comments arrived.
 */
export function openEvidence(
  pull: ClassifiedPull,
  kept: JudgeAnswers[],
  judge: JudgeIdentity,
): Evidence | null {
  const open = openQuestions(pull, kept, judge);
  if (!open.any) return null;
  const evidence = evidenceOf(pull);
  const answered = evidence.comments.filter(({ id }) => !open.comments.has(id));
  if (answered.length === 0 || judgeKind(judge).isFree) return evidence;
  return {
    ...evidence,
    comments: evidence.comments.filter(({ id }) => open.comments.has(id)),
    answered,
  };
}

/** A judge's comparison of some evidence, with a record of what it rests on. */
export function answersOf(
  pull: ClassifiedPull,
  evidence: Evidence,
  { identity, notes = [] }: Pick<Judge, 'identity' | 'notes'>,
  comparison: Comparison,
): JudgeAnswers {
  const given = { judge: identity, evidence: shortDigest(evidence), comparison, notes };
  return checked({ ...given, retro: null, saw: basisOf(pull) });
}

/** What a judge is shown of the retro. It needs every comment answered. */
export function retroEvidenceFor(job: AuditJob, kept: JudgeAnswers[]): RetroEvidence | null {
  if (retrosOf(job.pull).length === 0) return null;
  const { comparison } = combine(job.pull, kept);
  return retroEvidenceOf(job.pull, pointsOf(job.pull, comparison, job.corrections).findings);
}

/** The retro, unless there is none or a kept reading still serves. */
export function unreadRetro(
  job: AuditJob,
  kept: JudgeAnswers[],
  judge?: JudgeIdentity,
): RetroEvidence | null {
  const evidence = retroEvidenceFor(job, kept);
  const standing = kept.filter((answers) => !judge || standsFor(answers.judge, judge));
  return evidence && !retroReader(job.pull, standing, evidence) ? evidence : null;
}

export function withRetro(
  { pull }: AuditJob,
  kept: JudgeAnswers[],
  judge: JudgeIdentity,
  evidence: RetroEvidence,
  reading: RetroReading,
): JudgeAnswers[] {
  refuseAnswers(retroProblems(evidence, reading), `The ${judge.name} judge`);
  const findings = evidence.findings.map(({ id }) => id);
  const retro = { ...reading, evidence: retroDigest(pull), findings, judge: judge.name };
  const own = kept.find((answers) => !answers.overruled && isSameJudge(answers.judge, judge));
  if (!own) return [checked({ ...noAnswers(judge), retro }), ...kept];
  return kept.map((answers) => (answers === own ? checked({ ...own, retro }) : answers));
}

async function answerAll(
  job: AuditJob,
  judge: Judge,
  given: JudgeAnswers[],
): Promise<JudgeAnswers[]> {
  const { identity } = judge;
  let kept = judgeKind(identity).isFree ? withoutStale(given, job.pull, identity) : given;
  const evidence = openEvidence(job.pull, kept, identity);
  if (evidence) {
    kept = withAnswers(kept, answersOf(job.pull, evidence, judge, await askJudge(judge, evidence)));
  }
  const retro = unreadRetro(job, kept, identity);
  return retro ? withRetro(job, kept, identity, retro, await judge.readRetro(retro)) : kept;
}

/** A free judge's answers are reused only for the very same evidence, and it reads a retro anew. */
function withoutStale(
  kept: JudgeAnswers[],
  pull: ClassifiedPull,
  judge: JudgeIdentity,
): JudgeAnswers[] {
  const isFresh = (answers: JudgeAnswers): boolean =>
    isSameJudge(answers.judge, judge) && answers.evidence === shortDigest(evidenceOf(pull));
  return withoutRetro(kept, judge).filter(
    (answers) => !judgeKind(answers.judge).isFree || isFresh(answers),
  );
}

function withoutRetro(kept: JudgeAnswers[], judge: JudgeIdentity): JudgeAnswers[] {
  return kept.map((answers) =>
    isSameJudge(answers.judge, judge) ? { ...answers, retro: null } : answers,
  );
}

/** Also fixes the order of the keys, whatever order the judge gave them in. */
function checked(answers: JudgeAnswers): JudgeAnswers {
  return validate(judgeAnswers, answers, `The answers of the ${answers.judge.name} judge`);
}
