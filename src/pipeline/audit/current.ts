import { openQuestions } from '../../audit/answers/combine.js';
import { isJudgedBy } from '../../audit/answers/credit.js';
import { answersIn } from '../../audit/answers/kept.js';
import { auditPull, completeAudit } from '../../audit/audit-pull.js';
import { buildAudit } from '../../audit/build-audit.js';
import type { PullCorrections } from '../../audit/corrections/correction.js';
import { correctionsDigest } from '../../audit/freshness.js';
import { isSameJudge, judgeKind, loadLocalJudge } from '../../judges/registry.js';
import type { Audit } from '../../model/audit.js';
import type { JudgeIdentity } from '../../model/judgement.js';
import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { openPulls } from '../stored-pulls.js';
import { chosenAgents } from './agents.js';
import { type AuditFile, openAuditStore } from './store.js';

// Reading audits. Nothing here writes a file or asks any judge but the local one.

/**
 * The audits of the workspace as a report would count them now, by repository and number: with
 * today's comments and corrections, and narrowed to the chosen bots, by default the configuration's.
 */
export async function* currentAudits(
  context: Context,
  options: { agents?: string[] | undefined } = {},
): AsyncGenerator<Audit> {
  const agents = chosenAgents(context, options.agents);
  const pulls = await openPulls(context);
  try {
    const store = await openAuditStore(context, pulls);
    const ungathered: PullRef[] = [];
    let isAnyOutdated = false;
    for (const ref of store.list()) {
      const state = await store.stateOf(ref);
      if (!state) {
        const [saved] = store.read(ref);
        if (!saved) continue;
        ungathered.push(ref);
        isAnyOutdated ||= !wasMadeWith(saved, agents, store.correctionsOf(ref));
        yield saved;
        continue;
      }
      const file = store.open(state);
      if (!file.exists) continue;
      const audit = await currentAudit(file, agents);
      const isReopened = audit.closed_at === null && store.read(state)[0]?.closed_at !== null;
      if (!isReopened) yield audit;
    }
    // A clone that has only the audit files is a fair way to work, unless something is known to differ.
    if (ungathered.length > 0 && (isAnyOutdated || (await pulls.list()).length > 0)) {
      warnOfUngathered(context, ungathered);
    }
  } finally {
    await pulls.close();
  }
}

/** One PR's audit, in which the local judge has answered whatever has changed since it was stored. */
export async function currentAudit(file: AuditFile, agents: string[] = []): Promise<Audit> {
  const judge = await loadLocalJudge();
  if (file.current && isJudgedBy(file.current, judge.identity))
    return narrowed(file, file.current, agents);
  const { job, kept } = await file.load();
  return narrowed(file, await completeAudit(job, kept), agents);
}

/** The view of a whole, current audit in which only some bots count. None means all. */
export async function narrowed(file: AuditFile, whole: Audit, agents: string[]): Promise<Audit> {
  if (agents.length === 0) return whole;
  const { job } = await file.load();
  return buildAudit(job, answersIn(whole, job.pull, job.inputs), agents);
}

/**
 * The audit by one judge alone and without corrections, for comparing judges. Undefined if its
 * kept answers leave a comparison open. The local judge's is always there.
 */
export async function ownAudit(
  file: AuditFile,
  judge: JudgeIdentity,
  agents: string[] = [],
): Promise<Audit | undefined> {
  const loaded = await file.load();
  const job = { ...loaded.job, corrections: new Map() };
  const own = loaded.kept
    .filter((answers) => isSameJudge(answers.judge, judge))
    .map(({ overruled: _, ...answers }) => answers);
  const local = await loadLocalJudge();
  if (!judgeKind(judge).isFree && openQuestions(job.pull, own).any) return undefined;
  const whole = await auditPull(job, local, own);
  return agents.length === 0
    ? whole
    : buildAudit(job, answersIn(whole, job.pull, job.inputs), agents);
}

function wasMadeWith({ inputs }: Audit, agents: string[], corrections: PullCorrections): boolean {
  return (
    (inputs.agents ?? '*') === (agents.join(',') || '*') &&
    (inputs.corrections ?? 'none') === correctionsDigest(corrections)
  );
}

function warnOfUngathered({ reporter }: Context, refs: PullRef[]): void {
  reporter.warn(
    `${counted(refs.length, 'audit is', 'audits are')} counted as saved, without any later comments, corrections or choice of bots, ` +
      `because the pull requests are not gathered here, such as ${formatPullRef(refs[0] as PullRef)}. Run "reviewgap gather" for their period.`,
  );
}
