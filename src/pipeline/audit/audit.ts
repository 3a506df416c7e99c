import { setImmediate } from 'node:timers/promises';
import { isJudgedBy } from '../../audit/answers/credit.js';
import { preferring } from '../../audit/answers/kept.js';
import {
  auditPull,
  completeAudit,
  forceAudit,
  isAnswered,
  openEvidence,
  unreadRetro,
} from '../../audit/audit-pull.js';
import { buildAudit } from '../../audit/build-audit.js';
import { evidenceOf } from '../../audit/evidence.js';
import { ANY_CODING_AGENT } from '../../audit/packet.js';
import { retrosOf } from '../../audit/rules/retro.js';
import type { Judge, Work } from '../../judges/judge.js';
import { judgeKind } from '../../judges/registry.js';
import type { Audit } from '../../model/audit.js';
import type { PullRef } from '../../model/pull-ref.js';
import { digest } from '../../util/digest.js';
import { explain, ReviewgapError } from '../../util/errors.js';
import { mapInOrder } from '../../util/map-in-order.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { AuditTaskOptions } from '../options.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';
import { chosenAgents } from './agents.js';
import { announceCost, chooseJudge } from './choose-judge.js';
import { narrowed } from './current.js';
import {
  type AuditFile,
  type AuditStore,
  openAuditStore,
  type PullState,
  refuseUngathered,
  withAuditStore,
} from './store.js';

interface Audited {
  status: 'fresh' | 'reused';
  /** Narrowed to the chosen bots. The file has it whole. */
  audit: Audit;
}

interface Unaudited {
  status: 'failed' | 'missing';
  reason: string;
}

export type AuditResult = { key: PullKey } & (Audited | Unaudited);

/** Audits stored PRs, in the order of `keys`. One that fails does not stop the rest. */
export async function* auditPulls(
  context: Context,
  pulls: StoredPulls,
  keys: PullKey[],
  options: AuditTaskOptions = {},
): AsyncGenerator<AuditResult> {
  const { force = false, existingOnly } = options;
  const agents = chosenAgents(context, options.agents);
  const store = await openAuditStore(context, pulls);
  const chosen = existingOnly ? undefined : await chooseJudge(context, options);
  if (chosen) await announceCost(context, chosen, workFor(store, keys, chosen.judge, force));

  const resultFor = async (key: PullKey): Promise<Audited | Unaudited> => {
    if (!chosen) return existing(store.open(key), agents);
    return judged(store.open(key, force), chosen.judge, force, agents);
  };
  const progress = context.reporter.progress('Auditing', keys.length);
  try {
    yield* mapInOrder(keys, chosen?.window ?? 1, async (key): Promise<AuditResult> => {
      const result = await resultFor(key).catch(asFailure);
      progress.advance();
      // Reusing an audit is synchronous, and signals and closed handles wait for the event loop.
      await setImmediate();
      return { key, ...result };
    });
  } finally {
    progress.finish();
  }
}

/** Audits one PR, gathering it first if need be. */
export async function auditOne(
  context: Context,
  ref: PullRef,
  options: Omit<AuditTaskOptions, 'existingOnly'> = {},
): Promise<Audited & { file: string }> {
  const { force = false } = options;
  // Wrong usage is refused before any request.
  const agents = chosenAgents(context, options.agents);
  const chosen = await chooseJudge(context, options);
  const present = await ensurePull(context, ref);
  return withAuditStore(context, async (store) => {
    const state = (await store.stateOf(present)) ?? refuseUngathered(present);
    await announceCost(context, chosen, workFor(store, [state], chosen.judge, force));
    const file = store.open(state, force);
    return { ...(await judged(file, chosen.judge, force, agents)), file: file.path };
  });
}

/** The keys with a comment, a finding or a retro that a coding agent has yet to judge. */
export async function pendingPulls(
  context: Context,
  pulls: StoredPulls,
  keys: PullKey[],
): Promise<PullKey[]> {
  const store = await openAuditStore(context, pulls);
  const isPending = async (file: AuditFile): Promise<boolean> => {
    if (!file.exists) return true;
    if (file.current) return !isJudgedBy(file.current, ANY_CODING_AGENT);
    const { job, kept } = await file.load();
    return !isAnswered(job, kept, ANY_CODING_AGENT);
  };
  const pending: PullKey[] = [];
  for (const key of keys) if (await isPending(store.open(key))) pending.push(key);
  return pending;
}

async function judged(
  file: AuditFile,
  judge: Judge,
  force: boolean,
  agents: string[],
): Promise<Audited> {
  if (!force && file.current && isJudgedBy(file.current, judge.identity)) {
    return { status: 'reused', audit: await narrowed(file, file.current, agents) };
  }
  const { job, kept } = await file.load();
  const made = await (force ? forceAudit : auditPull)(job, judge, kept);
  const isNew = force || !file.current || digest(made) !== digest(file.current);
  const whole = isNew ? await file.save(made) : made;
  return { status: isNew ? 'fresh' : 'reused', audit: await narrowed(file, whole, agents) };
}

/** The current audit by any judge, or one that follows from stored answers. */
async function existing(file: AuditFile, agents: string[]): Promise<Audited | Unaudited> {
  if (!file.exists) return { status: 'missing', reason: 'It has not been audited.' };
  if (file.current) return { status: 'reused', audit: await narrowed(file, file.current, agents) };
  const { job, kept } = await file.load();
  if (!isAnswered(job, kept))
    return { status: 'missing', reason: 'It has changed since it was audited.' };
  // A model's answers may lack outcomes, which the local judge adds for every other command too.
  const isLocal = kept.every(({ judge }) => judgeKind(judge).isFree);
  const whole = await file.save(isLocal ? buildAudit(job, kept) : await completeAudit(job, kept));
  return { status: 'fresh', audit: await narrowed(file, whole, agents) };
}

async function* workFor(store: AuditStore, keys: PullState[], { identity }: Judge, force: boolean) {
  const workOn = async (key: PullState): Promise<Work[]> => {
    const file = store.open(key, force);
    if (!force && file.current && isJudgedBy(file.current, identity)) return [];
    const { job, kept } = await file.load();
    const own = force ? [] : preferring(kept, identity);
    const evidence = openEvidence(job.pull, own, identity);
    if (evidence) return [{ evidence, hasRetro: retrosOf(job.pull).length > 0 }];
    if (!unreadRetro(job, own, identity)) return [];
    return [
      { evidence: { ...evidenceOf(job.pull), comments: [], agent_findings: [] }, hasRetro: true },
    ];
  };
  // What cannot be read costs nothing, and is reported when its turn comes.
  for (const key of keys) yield* await workOn(key).catch(() => []);
}

/** A full disk would fail every PR in the same way, so that stops the run. */
function asFailure(error: unknown): Unaudited {
  if (error instanceof ReviewgapError && error.code === 'cannot-write') throw error;
  return { status: 'failed', reason: explain(error) };
}
