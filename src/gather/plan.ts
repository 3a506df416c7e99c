import type { ListedPull } from '../github/pull-source.js';
import type { PendingPull } from '../store/listings.js';
import type { PullRow } from '../store/pulls.js';
import type { PullOrigin } from '../store/tables.js';
import { isInPeriod, type Period } from '../workspace/period.js';

/** `stale` must be fetched. `unsettled` looks unchanged, but is read again for its thread state. */
type Need = 'stale' | 'unsettled';

export interface WantedPull {
  pull: ListedPull;
  need: Need;
  /** When it closed within the period, as listed or else as stored. */
  closed_at: string;
  lastFailure: string | null;
}

/** How much each route tells. A PR is read again once a route that tells more is open. */
const DETAIL: Record<PullOrigin, number> = { import: 0, rest: 1, graphql: 2 };

/** The listed PRs to fetch: those of the period, and stored ones that have since left it. */
export function planFetches(
  listed: ListedPull[],
  known: { stored: PullRow[]; pending: PendingPull[] },
  { period, refresh, source }: { period: Period; refresh: boolean; source: PullOrigin },
): WantedPull[] {
  const stored = new Map(known.stored.map((pull) => [pull.number, pull]));
  const failures = new Map(known.pending.map(({ number, reason }) => [number, reason]));
  return listed.flatMap((pull) => {
    const before = stored.get(pull.number);
    const closed_at = [pull, before].find((state) => state && isClosedIn(state, period))?.closed_at;
    const need = refresh || failures.has(pull.number) ? 'stale' : needOf(pull, before, source);
    const lastFailure = failures.get(pull.number) ?? null;
    return closed_at && need ? [{ pull, need, closed_at, lastFailure }] : [];
  });
}

export function isClosedIn({ closed_at }: { closed_at: string | null }, period: Period): boolean {
  return closed_at !== null && isInPeriod(closed_at, period);
}

/** Why a listed PR should be fetched from `source`, if it should. */
export function needOf(
  listed: ListedPull,
  stored: PullRow | undefined,
  source: PullOrigin,
): Need | undefined {
  const isSame =
    stored?.updated_at === listed.updated_at &&
    stored.head_sha === listed.head_sha &&
    stored.closed_at === listed.closed_at;
  return isSame ? standingNeed(stored, source) : 'stale';
}

/** Why a stored PR should be fetched from `source` even if it has not been updated. */
export function standingNeed(stored: PullRow, source: PullOrigin): Need | undefined {
  if (DETAIL[stored.source] < DETAIL[source]) return 'stale';
  return stored.unsettled && source === 'graphql' ? 'unsettled' : undefined;
}
