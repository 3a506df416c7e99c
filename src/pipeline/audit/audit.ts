import { setImmediate } from 'node:timers/promises';
import { preferring } from '../../audit/answers/kept.js';
import { completeAudit, isAnswered } from '../../audit/audit-pull.js';
import { buildAudit } from '../../audit/build-audit.js';
import { needsModel } from '../../audit/needs-model.js';
import { ANY_CODING_AGENT } from '../../audit/packet.js';
import { isSameJudge, judgeKind } from '../../judges/registry.js';
import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import { explain, hasCode } from '../../util/errors.js';
import { mapInOrder } from '../../util/map-in-order.js';
import type { Context } from '../../workspace/context.js';
import { ensurePull } from '../gather.js';
import type { AuditTaskOptions } from '../options.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';
import { loadTaxonomy, pinTaxonomy } from '../taxonomy/pin.js';
import { chosenAgents } from './agents.js';
import { announceCost, chooseJudge } from './choose-judge.js';
import { narrowed } from './current.js';
import { type Audited, type Judging, judgeFile, judgeLocally, workFor } from './judge-file.js';
import { hasOpenStage } from './packet.js';
import {
  type AuditFile,
  type AuditStore,
  openAuditStore,
  refuseUngathered,
  withAuditStore,
} from './store.js';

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
  given?: AuditStore,
): AsyncGenerator<AuditResult> {
  const { force = false, existingOnly } = options;
  const agents = chosenAgents(context, options.agents);
  const store = given ?? (await openAuditStore(context, pulls));
  const judging = existingOnly ? undefined : await prepareJudging(context, options);
  if (judging) await announceCost(context, judging.chosen, workFor(store, keys, judging));

  const resultFor = async (key: PullKey): Promise<Audited | Unaudited> =>
    judging ? judgeFile(store.open(key, force), judging) : existing(store.open(key), agents);
  const progress = context.reporter.progress('Auditing', keys.length);
  try {
    yield* mapInOrder(keys, judging?.chosen.window ?? 1, async (key): Promise<AuditResult> => {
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
  // Wrong usage is refused before any request.
  const judging = { ...(await prepareJudging(context, options)), asksAlways: options.force };
  const present = await ensurePull(context, ref);
  return withAuditStore(context, async (store) => {
    const state = (await store.stateOf(present)) ?? refuseUngathered(present);
    await announceCost(context, judging.chosen, workFor(store, [state], judging));
    const file = store.open(state, judging.force);
    if (
      judging.chosen.model &&
      !judging.force &&
      !needsModel((await file.load()).job.pull, judging.agents)
    ) {
      context.reporter.info(
        `No answer about ${formatPullRef(present)} could change a figure, so no model is asked. --force asks one.`,
      );
    }
    return { ...(await judgeFile(file, judging)), file: file.path };
  });
}

/**
 * The keys that a coding agent has yet to judge. Where no answer could change a figure, the local
 * judge audits the PR now, so that `report --no-audit` is whole once the list is empty.
 */
export async function pendingPulls(
  context: Context,
  pulls: StoredPulls,
  keys: PullKey[],
  options: Pick<AuditTaskOptions, 'agents'> = {},
): Promise<PullKey[]> {
  const agents = chosenAgents(context, options.agents);
  const taxonomy = loadTaxonomy(context);
  const store = await openAuditStore(context, pulls);
  const pending: PullKey[] = [];
  for (const key of keys) {
    const file = store.open(key);
    const { job, kept } = await file.load();
    const task = { job, kept: preferring(kept, ANY_CODING_AGENT), taxonomy, agents };
    const couldMatter = needsModel(job.pull, agents);
    // The agent is in use again, so what --force had set aside of its answers comes back.
    if (kept.some(({ overruled, judge }) => overruled && isSameJudge(judge, ANY_CODING_AGENT))) {
      await file.save(await completeAudit(job, task.kept));
    } else if (!couldMatter) await judgeLocally(file, []);
    if (couldMatter && hasOpenStage(task)) pending.push(key);
  }
  return pending;
}

async function prepareJudging(context: Context, options: AuditTaskOptions): Promise<Judging> {
  const agents = chosenAgents(context, options.agents);
  const chosen = await chooseJudge(context, options);
  const taxonomy = chosen.model && (await pinTaxonomy(context));
  return { chosen, force: options.force ?? false, agents, taxonomy };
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

/** A full disk or a missing login would fail every PR in the same way, so those stop the run. */
function asFailure(error: unknown): Unaudited {
  if (hasCode(error, 'cannot-write') || hasCode(error, 'judge-unusable')) throw error;
  return { status: 'failed', reason: explain(error) };
}
