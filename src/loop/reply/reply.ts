import { isFault } from '../../github/github-error.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import type { LiveItem } from '../feedback/items.js';
import { answerUrl } from '../feedback/status.js';
import type { ReplyVerdict } from '../markers.js';
import { type Posting, postOnce, SETTLE_MS } from '../post-once.js';
import { openTarget, type Target, type TargetOptions } from '../target.js';
import { composeReply } from './compose.js';
import { refuseChanged, resolveWithRetries } from './finish.js';
import { lockPull } from './lock.js';
import { type ItemSnapshot, itemWanted, readItem } from './pick.js';
import { refusePendingReview, refuseUnsafeReply } from './refusals.js';
import { parseReplyRequest, type ReplyOptions, type ReplyRequest } from './request.js';

export interface ReplyResult {
  pr: string;
  item: string;
  verdict: ReplyVerdict;
  body: string;
  reply: 'posted' | 'existing' | 'planned' | 'unknown';
  reply_url: string | null;
  resolve: 'resolved' | 'already' | 'planned' | 'left-open' | 'not-applicable' | 'failed';
  head_sha: string;
  /** Set if the thread was left unresolved after a post that may have gone through. */
  error?: { code: string; message: string };
}

interface ReplyRun {
  target: Target;
  first: ItemSnapshot;
  plan: ReplyResult;
  settleMs: readonly number[];
}

const RUN_AGAIN = 'Run the same command again: it finishes the job without a second comment.';

/** Answers one item and resolves it. Safe to repeat. Throws only if nothing was written. */
export async function reply(
  context: Context,
  options: TargetOptions & ReplyOptions,
  settleMs: readonly number[] = SETTLE_MS,
): Promise<ReplyResult> {
  const request = parseReplyRequest(options);
  const target = await openTarget(context, options);
  const wanted = itemWanted(target, request);
  const release = await lockPull(target);
  try {
    return await answer(
      context,
      { target, first: await readItem(target, wanted), settleMs },
      request,
    );
  } finally {
    await release();
  }
}

async function answer(
  context: Context,
  start: Omit<ReplyRun, 'plan'>,
  request: ReplyRequest,
): Promise<ReplyResult> {
  const { target, first } = start;
  const { pull, item } = first;
  refuseUnsafeReply(context, { named: target.ref, ...first }, request);

  const existing = answerUrl(item, request.verdict);
  const plan: ReplyResult = {
    pr: formatPullRef(pull),
    item: item.id,
    verdict: request.verdict,
    body: composeReply(item, request),
    reply: existing ? 'existing' : 'planned',
    reply_url: existing,
    resolve: plannedResolve(item, request.verdict),
    head_sha: pull.head_sha,
  };
  if (request.dryRun) return plan;

  const job = { ...start, plan };
  if (existing) return finish(job, plan);
  const posting = await post(job);
  const posted = { ...plan, reply: posting.state, reply_url: posting.url };
  if (posting.state === 'posted') return finish(job, posted);
  const resolve = plan.resolve === 'planned' ? 'left-open' : plan.resolve;
  return halfDone(
    { ...posted, resolve },
    new ReviewgapError(posting.problem, { code: 'reply-unknown' }),
  );
}

async function post(job: ReplyRun): Promise<Posting> {
  const { target, first, plan, settleMs } = job;
  async function lookAgain(): Promise<string | null> {
    const now = await readAgain(job);
    const url = answerUrl(now.item, plan.verdict, first.item.seen);
    if (!url) refuseChanged(first, now);
    return url;
  }
  const destination = { pull: first.pull, thread: first.item.thread };
  try {
    return await postOnce(target.github, { destination, body: plan.body, lookAgain, settleMs });
  } catch (error) {
    // A draft that was begun since we looked shows only as a bare 422.
    if (isFault(error, 'rejected')) refusePendingReview((await target.read()).pull);
    throw error;
  }
}

async function finish(job: ReplyRun, result: ReplyResult): Promise<ReplyResult> {
  const isUndecided = result.resolve === 'left-open' && result.reply === 'posted';
  if (result.resolve !== 'planned' && !isUndecided) return result;

  try {
    const now = await readAgain(job);
    const { thread } = now.item;
    if (!thread || thread.resolved) return { ...result, resolve: 'already' };
    if (isUndecided) {
      refusePendingReview(now.pull);
      return result;
    }
    refuseChanged(job.first, now);
    await resolveWithRetries(job.target.github, thread, {
      settleMs: job.settleMs,
      recheck: async () => refuseChanged(job.first, await readAgain(job)),
    });
    return { ...result, resolve: 'resolved' };
  } catch (error) {
    const hasFailed = error instanceof ReviewgapError && error.code === 'resolve-failed';
    return halfDone({ ...result, resolve: hasFailed ? 'failed' : 'left-open' }, error);
  }
}

function halfDone(result: ReplyResult, error: unknown): ReplyResult {
  const code = error instanceof ReviewgapError ? error.code : 'failed';
  const needsThought = ['head-moved', 'follow-up', 'pending-review'].includes(code);
  const hint = needsThought ? (error as ReviewgapError).hint : RUN_AGAIN;
  return { ...result, error: { code, message: `${messageOf(error)}\n${hint}` } };
}

function readAgain({ target, first }: ReplyRun): Promise<ItemSnapshot> {
  return readItem(target, first.item.root.reading);
}

function plannedResolve({ thread }: LiveItem, verdict: ReplyVerdict): ReplyResult['resolve'] {
  if (!thread) return 'not-applicable';
  if (thread.resolved) return 'already';
  return verdict === 'needs-human' ? 'left-open' : 'planned';
}
