import { setImmediate } from 'node:timers/promises';
import { auditPaths, readAudit } from '../../audit/audit-files.js';
import { auditFrom, auditPull, standingAnswers, unreadRetro } from '../../audit/audit-pull.js';
import { evidenceOf } from '../../audit/evidence.js';
import { CODING_AGENT, standsFor } from '../../audit/freshness.js';
import { retrosOf } from '../../audit/rules/retro.js';
import type { Judge } from '../../judges/judge.js';
import type { Work } from '../../judges/llm/estimate.js';
import type { Audit } from '../../model/audit.js';
import type { PullRef } from '../../model/pull-ref.js';
import { explain, ReviewgapError } from '../../util/errors.js';
import { mapInOrder } from '../../util/map-in-order.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';
import { chooseJudge, type JudgeOptions } from './choose-judge.js';
import { chosenAgents, type Desk, openDesk, type PullState, withDesk } from './desk.js';

export interface AuditOptions extends JudgeOptions {
  /** Ids of the review bots to audit. Default: the configuration's, else all. */
  agents?: string[] | undefined;
  /** Judge again, even over a current audit by a better judge. */
  force?: boolean | undefined;
  /** Ask no judge: give the audits that stored answers allow, and `missing` for the rest. */
  existingOnly?: boolean | undefined;
}

interface Audited {
  status: 'fresh' | 'reused';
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
  options: AuditOptions = {},
): AsyncGenerator<AuditResult> {
  const desk = await openDesk(context, pulls, options.agents);
  const force = options.force ?? false;
  const chosen = options.existingOnly ? undefined : await chooseJudge(context, options);
  await chosen?.announceCost?.(workFor(desk, keys, chosen.judge, force));

  const progress = context.reporter.progress('Auditing', keys.length);
  try {
    yield* mapInOrder(keys, chosen?.window ?? 1, async (key): Promise<AuditResult> => {
      const work = chosen ? audit(desk, key, chosen.judge, force) : existing(desk, key);
      const result = await work.catch(asFailure);
      progress.advance();
      // All else here is synchronous, and signals and closed handles wait for the event loop.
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
  options: Omit<AuditOptions, 'existingOnly'> = {},
): Promise<Audited & { file: string }> {
  // Wrong usage is refused before any request.
  const agents = chosenAgents(context, options.agents);
  const { judge, announceCost } = await chooseJudge(context, options);
  const present = await ensurePull(context, ref);
  return withDesk(context, agents, async (desk) => {
    const state = await desk.stateOf(present);
    const force = options.force ?? false;
    await announceCost?.(workFor(desk, [state], judge, force));
    const result = await audit(desk, state, judge, force);
    return { ...result, file: desk.pathOf(state) };
  });
}

/** The keys whose comparison or retro a coding agent has yet to judge. */
export async function pendingPulls(
  context: Context,
  pulls: StoredPulls,
  keys: PullKey[],
  options: Pick<AuditOptions, 'agents'> = {},
): Promise<PullKey[]> {
  const desk = await openDesk(context, pulls, options.agents);
  const pending: PullKey[] = [];
  for (const key of keys) if (!(await isJudgedByAgent(desk, key))) pending.push(key);
  return pending;
}

/** Every audit file of the workspace, current or not, by repository and number. */
export function* storedAudits({ workspace }: Context): Generator<Audit> {
  for (const path of auditPaths(workspace.paths.audits)) {
    const stored = readAudit(path);
    if (stored) yield stored;
  }
}

async function audit(desk: Desk, state: PullState, judge: Judge, force: boolean): Promise<Audited> {
  const found = desk.stored(state, force);
  const stored = force ? undefined : found;
  if (stored && desk.isCurrent(stored, state) && standsFor(stored.judge, judge.identity)) {
    return { status: 'reused', audit: stored };
  }
  const job = await desk.job(state);
  const made = await auditPull(job, judge, standingAnswers(job.pull, stored, judge.identity));
  return { status: 'fresh', audit: desk.save(state, made) };
}

/** The current audit by any judge, or one that follows from stored answers. */
export async function existing(desk: Desk, state: PullState): Promise<Audited | Unaudited> {
  const stored = desk.stored(state);
  if (!stored) return { status: 'missing', reason: 'It has not been audited.' };
  if (desk.isCurrent(stored, state)) return { status: 'reused', audit: stored };
  const job = await desk.job(state);
  const judged = standingAnswers(job.pull, stored);
  if (!judged || unreadRetro(job, judged.answers)) {
    return { status: 'missing', reason: 'It has changed since it was audited.' };
  }
  return { status: 'fresh', audit: desk.save(state, auditFrom(job, judged)) };
}

async function isJudgedByAgent(desk: Desk, key: PullKey): Promise<boolean> {
  const stored = desk.stored(key);
  if (stored?.judge.name !== CODING_AGENT) return false;
  const retro = stored.answers?.retro;
  if (retro && retro.judge !== CODING_AGENT) return false;
  if (desk.isCurrent(stored, key)) return true;
  const job = await desk.job(key);
  const judged = standingAnswers(job.pull, stored);
  return judged !== undefined && !unreadRetro(job, judged.answers);
}

async function* workFor(desk: Desk, keys: PullState[], judge: Judge, force: boolean) {
  const workOn = async (key: PullState): Promise<Work[]> => {
    const stored = force ? undefined : desk.stored(key);
    if (stored && desk.isCurrent(stored, key) && standsFor(stored.judge, judge.identity)) return [];
    const { pull } = await desk.job(key);
    if (standingAnswers(pull, stored, judge.identity)) return [];
    return [{ evidence: evidenceOf(pull), hasRetro: retrosOf(pull).length > 0 }];
  };
  // What cannot be read costs nothing, and is reported when its turn comes.
  for (const key of keys) yield* await workOn(key).catch(() => []);
}

/** A full disk would fail every PR in the same way, so that stops the run. */
function asFailure(error: unknown): Unaudited {
  if (error instanceof ReviewgapError && error.code === 'cannot-write') throw error;
  return { status: 'failed', reason: explain(error) };
}
