import { resolve } from 'node:path';
import { openQuestions } from '../../audit/answers/combine.js';
import { preferring, withAnswers } from '../../audit/answers/kept.js';
import { uncategorisedEvidence, withTopics } from '../../audit/answers/topics.js';
import {
  answersOf,
  completeAudit,
  isAnswered,
  openEvidence,
  retroEvidenceFor,
  unreadRetro,
  withRetro,
} from '../../audit/audit-pull.js';
import { type AuditJob, buildAudit } from '../../audit/build-audit.js';
import { evidenceOf } from '../../audit/evidence.js';
import {
  ANY_CODING_AGENT,
  comparisonPacket,
  readComparisonAnswers,
  readRetroAnswers,
  readTopicAnswers,
  retroPacket,
  stageAnswered,
  topicsPacket,
} from '../../audit/packet.js';
import { retrosOf } from '../../audit/rules/retro.js';
import { type Packet, readAnswersFile, refuseStale } from '../../judges/model/packet.js';
import type { Audit, JudgeAnswers } from '../../model/audit.js';
import type { Evidence, RetroEvidence } from '../../model/judgement.js';
import type { PullRef } from '../../model/pull-ref.js';
import { type Taxonomy, topicChoices } from '../../taxonomy/taxonomy.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { Options } from '../options.js';
import { loadTaxonomy, pinTaxonomy } from '../taxonomy/pin.js';
import { chosenAgents } from './agents.js';
import { narrowed } from './current.js';
import { type AuditFile, refuseUngathered, withAuditStore } from './store.js';

/** A PR as a coding agent finds it. */
export interface AgentTask {
  job: AuditJob;
  kept: JudgeAnswers[];
  taxonomy: Taxonomy;
  agents: string[];
}

/** The retro's packet is given only once the agent's comparison is stored, so it cannot sway it. */
export async function packetFor(
  context: Context,
  ref: PullRef,
  stage: 'comparison' | 'retro',
  options: Options<'agents' | 'force'> = {},
): Promise<Packet> {
  const { force } = options;
  const agents = chosenAgents(context, options.agents);
  const present = await ensurePull(context, ref);
  return withAuditStore(context, async (store) => {
    const state = (await store.stateOf(present)) ?? refuseUngathered(present);
    const { job, kept } = await loadForAgent(store.open(state, force));
    if (stage === 'retro') return retroPacket(retroStage(job, kept));
    const task = { job, kept: force ? [] : kept, taxonomy: loadTaxonomy(context), agents };
    const uncategorised = topicsStage(task);
    return uncategorised ? topicsPacket(uncategorised) : comparisonPacket(comparisonStage(task));
  });
}

/** Checks a coding agent's answers to any packet, and writes the audit that follows. */
export async function auditWithAnswers(
  context: Context,
  ref: PullRef,
  answersFile: string,
  options: Options<'agents' | 'force'> = {},
): Promise<{ status: 'fresh'; audit: Audit; file: string }> {
  const agents = chosenAgents(context, options.agents);
  const path = resolve(context.cwd, answersFile);
  const value = readAnswersFile(path);
  // The PR is not fetched again: the answers are about the evidence that the packet showed.
  return withAuditStore(context, async (store) => {
    const file = store.open((await store.stateOf(ref)) ?? refuseUngathered(ref), options.force);
    const { job, kept } = await loadForAgent(file);
    const task = { job, kept, taxonomy: loadTaxonomy(context), agents };
    const answers = afterAnswers(task, value, path);
    await pinTaxonomy(context);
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

/** Whether a coding agent has a comment, a reply, a retro or an uncategorised gap to answer for. */
export function hasOpenStage(task: AgentTask): boolean {
  return !isAnswered(task.job, task.kept, ANY_CODING_AGENT) || topicsStage(task) !== null;
}

/** Its own earlier answers count, even those that `--force` had set aside. */
async function loadForAgent(file: AuditFile): ReturnType<AuditFile['load']> {
  const { job, kept } = await file.load();
  return { job, kept: preferring(kept, ANY_CODING_AGENT) };
}

function afterAnswers(task: AgentTask, value: unknown, path: string): JudgeAnswers[] {
  const { job, kept } = task;
  const stage = stageAnswered(value, path);
  if (stage === 'retro') {
    const evidence = retroStage(job, kept);
    const reading = readRetroAnswers(value, path, evidence);
    return withRetro(job, kept, ANY_CODING_AGENT, evidence, reading);
  }
  if (stage === 'topics') {
    const evidence = topicsStage(task) ?? refuseStale(path);
    return withTopics(job.pull, kept, readTopicAnswers(value, path, evidence), evidence);
  }
  const { identity, evidence, comparison } = readComparisonAnswers(value, path, [
    comparisonStage(task),
    comparisonStage({ ...task, kept: [] }),
  ]);
  const { topics: _, ...ofPull } = evidence;
  return withAnswers(kept, answersOf(job.pull, ofPull, { identity }, comparison));
}

/** Only what has changed since an agent answered. If nothing has, it may answer everything again. */
function comparisonStage({ job: { pull }, kept, taxonomy }: AgentTask): Evidence {
  const evidence = openEvidence(pull, kept, ANY_CODING_AGENT) ?? evidenceOf(pull);
  return { ...evidence, topics: topicChoices(taxonomy) };
}

function topicsStage({ job, kept, taxonomy, agents }: AgentTask): Evidence | null {
  if (openQuestions(job.pull, kept, ANY_CODING_AGENT).any) return null;
  return uncategorisedEvidence(job.pull, buildAudit(job, kept, agents), taxonomy);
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
