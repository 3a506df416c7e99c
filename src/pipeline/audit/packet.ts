import { resolve } from 'node:path';
import { openQuestions } from '../../audit/answers/combine.js';
import { withAnswers } from '../../audit/answers/kept.js';
import {
  answersOf,
  completeAudit,
  openEvidence,
  retroEvidenceFor,
  unreadRetro,
  withRetro,
} from '../../audit/audit-pull.js';
import type { AuditJob } from '../../audit/build-audit.js';
import { evidenceOf } from '../../audit/evidence.js';
import {
  ANY_CODING_AGENT,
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
import type { Audit, JudgeAnswers } from '../../model/audit.js';
import type { Evidence, RetroEvidence } from '../../model/judgement.js';
import type { PullRef } from '../../model/pull-ref.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { Options } from '../options.js';
import { chosenAgents } from './agents.js';
import { narrowed } from './current.js';
import { refuseUngathered, withAuditStore } from './store.js';

const LARGEST_ANSWERS = 16 * MEGABYTE;

/** The retro's packet is given only once the agent's comparison is stored, so it cannot sway it. */
export async function packetFor(
  context: Context,
  ref: PullRef,
  stage: 'comparison' | 'retro',
  { force }: Options<'force'> = {},
): Promise<Packet> {
  const present = await ensurePull(context, ref);
  return withAuditStore(context, async (store) => {
    const state = (await store.stateOf(present)) ?? refuseUngathered(present);
    const { job, kept } = await store.open(state, force).load();
    if (stage === 'retro') return retroPacket(retroStage(job, kept));
    return comparisonPacket(comparisonStage(job, force ? [] : kept));
  });
}

/** Checks a coding agent's answers to either packet, and writes the audit that follows. */
export async function auditWithAnswers(
  context: Context,
  ref: PullRef,
  answersFile: string,
  options: Options<'agents' | 'force'> = {},
): Promise<{ status: 'fresh'; audit: Audit; file: string }> {
  const agents = chosenAgents(context, options.agents);
  const path = resolve(context.cwd, answersFile);
  const value = parseJson(readText(path, LARGEST_ANSWERS), path);
  // The PR is not fetched again: the answers are about the evidence that the packet showed.
  return withAuditStore(context, async (store) => {
    const file = store.open((await store.stateOf(ref)) ?? refuseUngathered(ref), options.force);
    const { job, kept } = await file.load();
    const answers = (answersRetro(value) ? afterRetro : afterComparison)(job, kept, value, path);
    if (unreadRetro(job, answers, ANY_CODING_AGENT)) {
      context.reporter.info(
        `There is a retro. Read it next: reviewgap audit ${job.pull.pr} --packet --retro`,
      );
    }
    // The local judge reads any retro for now, so that the audit is whole if the agent stops here.
    const whole = await file.save(await completeAudit(job, answers));
    return { status: 'fresh', audit: await narrowed(file, whole, agents), file: file.path };
  });
}

/** Only what has changed since an agent answered. If nothing has, it may answer everything again. */
function comparisonStage({ pull }: AuditJob, kept: JudgeAnswers[]): Evidence {
  return openEvidence(pull, kept, ANY_CODING_AGENT) ?? evidenceOf(pull);
}

function afterComparison(
  job: AuditJob,
  kept: JudgeAnswers[],
  value: unknown,
  path: string,
): JudgeAnswers[] {
  const offered = [comparisonStage(job, kept), evidenceOf(job.pull)];
  const { identity, evidence, comparison } = readComparisonAnswers(value, path, offered);
  return withAnswers(kept, answersOf(job.pull, evidence, { identity }, comparison));
}

function afterRetro(
  job: AuditJob,
  kept: JudgeAnswers[],
  value: unknown,
  path: string,
): JudgeAnswers[] {
  const evidence = retroStage(job, kept);
  return withRetro(job, kept, ANY_CODING_AGENT, evidence, readRetroAnswers(value, path, evidence));
}

function retroStage(job: AuditJob, kept: JudgeAnswers[]): RetroEvidence {
  const { pr } = job.pull;
  if (retrosOf(job.pull).length === 0) {
    throw new ReviewgapError(`${pr} has no retro to read.`, { code: 'no-retro' });
  }
  const evidence =
    !openQuestions(job.pull, kept, ANY_CODING_AGENT).any && retroEvidenceFor(job, kept);
  if (evidence) return evidence;
  throw new ReviewgapError(`The retro of ${pr} is read only after the comparison is answered.`, {
    hint: `Run "reviewgap audit ${pr} --packet", and pass the answers with --answers.`,
    code: 'comparison-first',
  });
}
