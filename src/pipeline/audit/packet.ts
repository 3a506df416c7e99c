import { resolve } from 'node:path';
import {
  type AuditJob,
  auditFrom,
  auditPull,
  type Judged,
  retroEvidenceFor,
  standingAnswers,
  unreadRetro,
  withRetro,
} from '../../audit/audit-pull.js';
import { evidenceOf } from '../../audit/evidence.js';
import { CODING_AGENT } from '../../audit/freshness.js';
import {
  answersRetro,
  comparisonPacket,
  type Packet,
  readComparisonAnswers,
  readRetroAnswers,
  retroPacket,
} from '../../audit/packet.js';
import { retrosOf } from '../../audit/rules/retro.js';
import { parseJson } from '../../files/parse-json.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import type { Audit } from '../../model/audit.js';
import type { PullRef } from '../../model/pull-ref.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { AuditOptions } from './audit.js';
import { chooseJudge } from './choose-judge.js';
import { withDesk } from './desk.js';

const LARGEST_ANSWERS = 16 * MEGABYTE;

/** The retro's packet is given only once the agent's comparison is stored, so it cannot sway it. */
export async function packetFor(
  context: Context,
  ref: PullRef,
  stage: 'comparison' | 'retro',
): Promise<Packet> {
  const present = await ensurePull(context, ref);
  return withDesk(context, [], async (desk) => {
    const state = await desk.stateOf(present);
    const job = await desk.job(state);
    if (stage === 'comparison') return comparisonPacket(evidenceOf(job.pull));
    return retroPacket(retroStage(job, desk.stored(state)).evidence);
  });
}

/** Checks a coding agent's answers to either packet, and writes the audit that follows. */
export async function auditWithAnswers(
  context: Context,
  ref: PullRef,
  file: string,
  options: Pick<AuditOptions, 'agents' | 'force'> = {},
): Promise<{ status: 'fresh'; audit: Audit; file: string }> {
  const path = resolve(context.cwd, file);
  const value = parseJson(readText(path, LARGEST_ANSWERS), path);
  // The PR is not fetched again: the answers are about the evidence that the packet showed.
  return withDesk(context, options.agents, async (desk) => {
    const state = await desk.stateOf(ref);
    const job = await desk.job(state);
    const stored = desk.stored(state, options.force);
    const audit = answersRetro(value)
      ? afterRetro(job, stored, value, path)
      : await afterComparison(
          context,
          job,
          readComparisonAnswers(value, path, evidenceOf(job.pull)),
        );
    return { status: 'fresh', audit: desk.save(state, audit), file: desk.pathOf(state) };
  });
}

/** The local judge reads any retro for now, so that the audit is whole if the agent stops here. */
async function afterComparison(context: Context, job: AuditJob, judged: Judged): Promise<Audit> {
  if (!unreadRetro(job, judged.answers)) return auditFrom(job, judged);
  const { judge } = await chooseJudge(context, { judge: 'local' });
  context.reporter.info(
    `There is a retro. Read it next: reviewgap audit ${job.pull.pr} --packet --retro`,
  );
  return auditPull(job, judge, judged);
}

function afterRetro(job: AuditJob, stored: Audit | undefined, value: unknown, path: string): Audit {
  const { judged, evidence } = retroStage(job, stored);
  const reading = readRetroAnswers(value, path, evidence);
  return auditFrom(job, withRetro(judged, evidence, reading, CODING_AGENT));
}

function retroStage(job: AuditJob, stored: Audit | undefined) {
  const { pr } = job.pull;
  if (retrosOf(job.pull).length === 0) {
    throw new ReviewgapError(`${pr} has no retro to read.`, { code: 'no-retro' });
  }
  const judged = stored?.judge.name === CODING_AGENT && standingAnswers(job.pull, stored);
  const evidence = judged && retroEvidenceFor(job, judged.answers);
  if (judged && evidence) return { judged, evidence };
  throw new ReviewgapError(`The retro of ${pr} is read only after the comparison is answered.`, {
    hint: `Run "reviewgap audit ${pr} --packet", and pass the answers with --answers.`,
    code: 'comparison-first',
  });
}
