import type { Selectable } from 'kysely';
import { chunks } from '../util/collections.js';
import { earliest, latest } from '../util/timestamps.js';
import type { Period } from '../workspace/period.js';
import { findRepo, type StoredRepo } from './repos.js';
import type { Store, Tables } from './tables.js';

// How far gathering has come. A period is whole once it is listed and none of its PRs is pending.

export type ListedPeriod = Omit<Selectable<Tables['listed_periods']>, 'repo_id'>;
export type PendingPull = Omit<Selectable<Tables['pending_pulls']>, 'repo_id'>;
type ListEtag = Omit<Selectable<Tables['list_etags']>, 'repo_id'>;

const ROWS_AT_ONCE = 500;

/** Oldest first. They never overlap. */
export function listedPeriods(store: Store, repo: StoredRepo): Promise<ListedPeriod[]> {
  return store
    .selectFrom('listed_periods')
    .select(['since', 'until', 'watermark'])
    .where('repo_id', '=', repo.id)
    .orderBy('since')
    .execute();
}

/** Call it in a transaction. The new period takes the place of whatever it overlaps. */
export async function addListedPeriod(
  store: Store,
  repo: StoredRepo,
  added: ListedPeriod,
): Promise<void> {
  if (added.since >= added.until) return;
  const kept = (await listedPeriods(store, repo)).flatMap((period) => [
    { ...period, until: earliest(period.until, added.since) },
    { ...period, since: latest(period.since, added.until) },
  ]);
  const rows = [...kept.filter(({ since, until }) => since < until), added];
  await store.deleteFrom('listed_periods').where('repo_id', '=', repo.id).execute();
  for (const row of rows) {
    await store
      .insertInto('listed_periods')
      .values({ repo_id: repo.id, ...row })
      .execute();
  }
}

/** An import stands for all time only until its repository is met on GitHub, where PRs go on closing. */
export async function endImports(store: Store, repo: StoredRepo, time: string): Promise<void> {
  await store
    .updateTable('listed_periods')
    .set({ until: time })
    .where('repo_id', '=', repo.id)
    .where('watermark', 'is', null)
    .where('since', '<', time)
    .where('until', '>', time)
    .execute();
}

export function pendingPulls(
  store: Store,
  repo: StoredRepo,
  period: Period,
): Promise<PendingPull[]> {
  return store
    .selectFrom('pending_pulls')
    .select(['number', 'closed_at', 'updated_at', 'reason'])
    .where('repo_id', '=', repo.id)
    .where('closed_at', '>=', period.since)
    .where('closed_at', '<', period.until)
    .orderBy('number')
    .execute();
}

/** Call it in a transaction. */
export async function addPending(
  store: Store,
  repo: StoredRepo,
  pulls: PendingPull[],
): Promise<void> {
  for (const part of chunks(pulls, ROWS_AT_ONCE)) {
    const rows = part.map((pull) => ({ repo_id: repo.id, ...pull }));
    await store.replaceInto('pending_pulls').values(rows).execute();
  }
}

export async function dropPending(store: Store, repo: StoredRepo, number: number): Promise<void> {
  await store
    .deleteFrom('pending_pulls')
    .where('repo_id', '=', repo.id)
    .where('number', '=', number)
    .execute();
}

export async function failPending(
  store: Store,
  repo: StoredRepo,
  number: number,
  reason: string,
): Promise<void> {
  await store
    .updateTable('pending_pulls')
    .set({ reason })
    .where('repo_id', '=', repo.id)
    .where('number', '=', number)
    .execute();
}

export function loadEtag(store: Store, repo: StoredRepo): Promise<ListEtag | undefined> {
  return store
    .selectFrom('list_etags')
    .select(['etag', 'watermark'])
    .where('repo_id', '=', repo.id)
    .executeTakeFirst();
}

export async function saveEtag(store: Store, repo: StoredRepo, etag: ListEtag): Promise<void> {
  await store
    .replaceInto('list_etags')
    .values({ repo_id: repo.id, ...etag })
    .execute();
}

/** Whether a repository is known from files alone. It may not exist on GitHub at all. */
export async function isImported(store: Store, name: string): Promise<boolean> {
  const repo = await findRepo(store, name);
  return repo?.github_id === null && (await listedPeriods(store, repo)).length > 0;
}
