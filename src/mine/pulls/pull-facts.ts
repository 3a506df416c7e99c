import { isReview } from '../../audit/rules/history.js';
import { looksLikeMachine } from '../../classify/speakers/logins.js';
import type { AgentRun } from '../../model/classified-pull.js';
import type { PullRecord } from '../../model/pull-record.js';
import { groupBy } from '../../util/collections.js';
import { detachedCopy } from './compact.js';

/** What a report needs of a PR that its audit does not hold. Null is unknown. */
export interface PullFacts {
  by_bot: boolean;
  /** Its author is no member or collaborator, or it came from a fork. */
  from_outside: boolean | null;
  /** It is known to have been a draft at some time. */
  draft: boolean;
  /** Lines added and removed. */
  lines: number | null;
  base_ref: string | null;
  /** By a bot's id. */
  reviews: Record<string, ReviewTimes>;
}

export interface ReviewTimes {
  first: string | null;
  last: string | null;
  /** For each commit that it reviewed and whose push can be dated, the minutes that it took. */
  waits: number[];
}

export type RunOutline = Pick<AgentRun, 'agent' | 'state' | 'commit' | 'created_at'>;

const INSIDERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];
const MINUTE = 60_000;

export function pullFactsOf(record: PullRecord, { runs }: { runs: RunOutline[] }): PullFacts {
  const reviews = [...groupBy(runs.filter(isReview), ({ agent }) => agent)];
  return detachedCopy({
    by_bot: looksLikeMachine(record.author),
    from_outside: isFromOutside(record),
    draft: record.draft || record.was_draft === true,
    lines: record.size && record.size.additions + record.size.deletions,
    base_ref: record.base_ref,
    reviews: Object.fromEntries(reviews.map(([agent, own]) => [agent, timesOf(record, own)])),
  });
}

function isFromOutside({ from_fork, author_association, author }: PullRecord): boolean | null {
  // GitHub calls an app a contributor, though its branch is in the repository.
  if (from_fork || looksLikeMachine(author) || author_association === null) return from_fork;
  // So it does a member whose membership is private, whom only the right to push gives away.
  if (author_association === 'CONTRIBUTOR' && from_fork === false) return false;
  return !INSIDERS.includes(author_association);
}

function timesOf(record: PullRecord, runs: RunOutline[]): ReviewTimes {
  const firstOfEachCommit = [...groupBy(runs, ({ commit }) => commit).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  return {
    first: runs[0]?.created_at ?? null,
    last: runs.at(-1)?.created_at ?? null,
    waits: firstOfEachCommit.flatMap((run) => minutesAfterPush(record, run) ?? []),
  };
}

/**
 * GitHub records the time of a force push only. Another push came no earlier than its commit, the
 * opening of the PR or its leaving draft, so the wait is at most what this gives.
 */
function minutesAfterPush(record: PullRecord, { commit, created_at }: RunOutline): number | null {
  if (!commit || !created_at) return null;
  const pushedAt =
    record.force_pushes?.find(({ sha }) => sha?.startsWith(commit))?.pushed_at ??
    record.commits.find(({ sha }) => sha.startsWith(commit))?.committed_at;
  const reviewedAt = Date.parse(created_at);
  if (!pushedAt || Date.parse(pushedAt) > reviewedAt) return null;
  const starts = [pushedAt, record.created_at, record.ready_at ?? pushedAt].map(Date.parse);
  return (reviewedAt - Math.max(...starts.filter((time) => time <= reviewedAt))) / MINUTE;
}
