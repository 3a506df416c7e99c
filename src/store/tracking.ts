import type { TrackingSearch } from '../model/tracking-issue.js';
import { ensureRepo, findRepo } from './repos.js';
import type { Store } from './tables.js';

/** Keeps the latest search of one repository. */
export async function saveTracking(
  store: Store,
  repo: string,
  search: TrackingSearch,
): Promise<void> {
  const { id } = await ensureRepo(store, repo);
  await store
    .replaceInto('tracking_searches')
    .values({ repo_id: id, search: JSON.stringify(search) })
    .execute();
}

export async function loadTracking(
  store: Store,
  repo: string,
): Promise<TrackingSearch | undefined> {
  const stored = await findRepo(store, repo);
  if (!stored) return undefined;
  const row = await store
    .selectFrom('tracking_searches')
    .select('search')
    .where('repo_id', '=', stored.id)
    .executeTakeFirst();
  return row && JSON.parse(row.search);
}
