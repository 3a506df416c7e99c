import { formatPullRef } from '../model/pull-ref.js';
import { listedPeriods, pendingPulls } from '../store/listings.js';
import { findRepo } from '../store/repos.js';
import type { Store } from '../store/tables.js';
import { earliest } from '../util/timestamps.js';
import { type Period, toTimestamp } from '../workspace/period.js';
import { type Missing, nothingMissing } from './gather-result.js';
import { leftOutOf } from './import/left-out.js';
import { unlistedParts } from './listed-periods.js';

/** What the store lacks of a period. The part that is still to come is not missing. */
export async function findMissing(
  store: Store,
  repos: string[],
  period: Period,
  now: Date,
  whyNotReached = 'Gathering stopped early.',
): Promise<Missing> {
  const past = { since: period.since, until: earliest(period.until, toTimestamp(now)) };
  const missing = { ...nothingMissing(), files: await leftOutOf(store, repos, past) };
  for (const name of repos) {
    const repo = await findRepo(store, name);
    for (const part of unlistedParts(past, repo ? await listedPeriods(store, repo) : [])) {
      missing.periods.push({ repo: name, period: part });
    }
    for (const { number, reason } of repo ? await pendingPulls(store, repo, period) : []) {
      missing.pulls.push({
        pr: formatPullRef({ repo: name, number }),
        reason: reason ?? whyNotReached,
      });
    }
  }
  return missing;
}
