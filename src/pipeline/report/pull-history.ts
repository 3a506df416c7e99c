import { isReview } from '../../audit/rules/history.js';
import type { PullHistory } from '../../mine/input.js';
import { type PullFacts, pullFactsOf, type RunOutline } from '../../mine/pulls/pull-facts.js';
import { findReverts, type MergedPull, mergedPullOf } from '../../mine/pulls/reverts.js';
import type { Notice } from '../../model/classified-pull.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { groupBy, unique } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import type { Scope } from '../scope.js';
import { type PullKey, type StoredPulls, withPulls } from '../stored-pulls.js';

const ALL_TIME = { since: '1970-01-01T00:00:00Z', until: '9999-12-31T00:00:00Z' };

/** What the stored PRs tell a report beyond their audits. */
interface StoredFacts {
  history: PullHistory;
  /** Of every closed PR, sampled or not, because a bot that goes unnoticed skews every figure. */
  notices: Notice[];
  agents: string[];
}

/** The little that is needed here of a classified PR, which is slow to load. */
interface Outline {
  notices: Notice[];
  runs: RunOutline[];
}

type Outlines = (key: PullKey) => Promise<Outline>;

/**
 * Reads what the stored PRs tell about the `audited` ones. It looks outside the period too, since
 * a bot's first review may come before it, and a revert after it.
 */
export function readPullHistory(
  context: Context,
  { repos, period, closed }: Scope & { closed: PullKey[] },
  audited: PullKey[],
  agents: string[],
): Promise<StoredFacts> {
  return withPulls(context, async (pulls) => {
    const outlineOf = outlines(pulls);
    const stored = await pulls.list({ repos, period: ALL_TIME });
    const { facts, merged } = await readRecords(pulls, outlineOf, stored, audited, period.since);
    const firstReviews = new Map<string, string>();
    for (const [repo, own] of groupBy(stored, (key) => key.repo)) {
      const first = await firstReviewIn(outlineOf, own, period.since, agents);
      if (first) firstReviews.set(repo, first);
    }
    const inPeriod: Outline[] = [];
    for (const key of closed) inPeriod.push(await outlineOf(key));
    return {
      history: { facts, firstReviews, reverts: findReverts(merged) },
      notices: inPeriod.flatMap(({ notices }) => notices),
      agents: unique(inPeriod.flatMap(({ runs }) => runs.map(({ agent }) => agent))).sort(),
    };
  });
}

/** Loads each PR at most once. */
function outlines(pulls: StoredPulls): Outlines {
  const known = new Map<string, Outline>();
  async function load(key: PullKey): Promise<Outline> {
    const { notices = [], runs = [] } = (await pulls.classified(key)) ?? {};
    return {
      notices,
      runs: runs.map(({ agent, state, commit, created_at }) => ({
        agent,
        state,
        commit,
        created_at,
      })),
    };
  }
  return async (key) => {
    const pr = formatPullRef(key);
    const outline = known.get(pr) ?? (await load(key));
    known.set(pr, outline);
    return outline;
  };
}

async function readRecords(
  pulls: StoredPulls,
  outlineOf: Outlines,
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
    if (wanted.has(pr)) facts.set(pr, pullFactsOf(record, await outlineOf(key)));
  }
  return { facts, merged };
}

/** The earliest review by one of these bots, or any that came before `since`, which is as good. */
async function firstReviewIn(
  outlineOf: Outlines,
  keys: PullKey[],
  since: string,
  agents: string[],
) {
  let first: string | undefined;
  for (const key of keys.toSorted((a, b) => compareText(a.closed_at, b.closed_at))) {
    const times = (await outlineOf(key)).runs
      .filter((run) => isReview(run) && (agents.length === 0 || agents.includes(run.agent)))
      .map(({ created_at }) => created_at ?? key.closed_at);
    [first] = [...times, ...(first ? [first] : [])].sort();
    if (first && first < since) break;
  }
  return first;
}
