import { isReview } from '../../audit/rules/history.js';
import type { PullHistory } from '../../mine/input.js';
import { type PullFacts, pullFactsOf } from '../../mine/pulls/pull-facts.js';
import { findReverts, type MergedPull, mergedPullOf } from '../../mine/pulls/reverts.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { groupBy } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import type { Scope } from '../scope.js';
import { type PullKey, type StoredPulls, withPulls } from '../stored-pulls.js';

const ALL_TIME = { since: '1970-01-01T00:00:00Z', until: '9999-12-31T00:00:00Z' };

/**
 * Reads what the stored PRs tell about the `audited` ones. It looks outside the period too, since
 * a bot's first review may come before it, and a revert after it.
 */
export function readPullHistory(
  context: Context,
  { repos, period }: Scope,
  audited: PullKey[],
  agents: string[],
): Promise<PullHistory> {
  return withPulls(context, async (pulls) => {
    const stored = await pulls.list({ repos, period: ALL_TIME });
    const { facts, merged } = await readRecords(pulls, stored, audited, period.since);
    const firstReviews = new Map<string, string>();
    for (const [repo, own] of groupBy(stored, (key) => key.repo)) {
      const first = await firstReviewIn(pulls, own, period.since, agents);
      if (first) firstReviews.set(repo, first);
    }
    return { facts, firstReviews, reverts: findReverts(merged) };
  });
}

async function readRecords(
  pulls: StoredPulls,
  stored: PullKey[],
  audited: PullKey[],
  since: string,
) {
  const wanted = new Set(audited.map(formatPullRef));
  const facts = new Map<string, PullFacts>();
  const merged: MergedPull[] = [];
  for (const key of stored) {
    const pr = formatPullRef(key);
    const record = (key.closed_at >= since || wanted.has(pr)) && (await pulls.record(key));
    if (!record) continue;
    merged.push(...mergedPullOf(record));
    const pull = wanted.has(pr) && (await pulls.classified(key));
    if (pull) facts.set(pr, pullFactsOf(record, pull));
  }
  return { facts, merged };
}

/** The earliest review by one of these bots, or any that came before `since`, which is as good. */
async function firstReviewIn(pulls: StoredPulls, keys: PullKey[], since: string, agents: string[]) {
  let first: string | undefined;
  for (const key of keys.toSorted((a, b) => compareText(a.closed_at, b.closed_at))) {
    const times = ((await pulls.classified(key))?.runs ?? [])
      .filter((run) => isReview(run) && (agents.length === 0 || agents.includes(run.agent)))
      .map(({ created_at }) => created_at ?? key.closed_at);
    [first] = [...times, ...(first ? [first] : [])].sort();
    if (first && first < since) break;
  }
  return first;
}
