import type { Selectable } from 'kysely';
import type { PullRecord } from '../model/pull-record.js';
import type { Period } from '../workspace/period.js';
import { fingerprintOf, parseRecord } from './record-format.js';
import type { StoredRepo } from './repos.js';
import type { Store, Tables } from './tables.js';

export type PullRow = Selectable<Tables['pulls']>;

/** What a classifier made of a record. The store does not look inside it. */
export interface Classes {
  stamp: string;
  classified: unknown;
}

export function findPull(
  store: Store,
  repo: StoredRepo,
  number: number,
): Promise<PullRow | undefined> {
  return pullsOf(store, repo).where('number', '=', number).executeTakeFirst();
}

/** Open ones too, by number. */
export function allPulls(store: Store, repo: StoredRepo): Promise<PullRow[]> {
  return pullsOf(store, repo).orderBy('number').execute();
}

export function closedPulls(store: Store, repo: StoredRepo, period?: Period): Promise<PullRow[]> {
  const closed = pullsOf(store, repo).where('closed_at', 'is not', null).orderBy('number');
  if (!period) return closed.execute();
  return closed
    .where('closed_at', '>=', period.since)
    .where('closed_at', '<', period.until)
    .execute();
}

/** The record, under the repository's present name. Its links still work: GitHub redirects them. */
export async function loadRecord(
  store: Store,
  repo: Pick<StoredRepo, 'name'>,
  pull: Pick<PullRow, 'id'>,
): Promise<PullRecord> {
  const { record } = await store
    .selectFrom('pull_records')
    .select('record')
    .where('pull_id', '=', pull.id)
    .executeTakeFirstOrThrow();
  return { ...parseRecord(record), repo: repo.name };
}

/** Call it in a transaction. It drops the classes of the earlier record. */
export async function saveRecord(
  store: Store,
  repo: StoredRepo,
  record: PullRecord,
  origin: Pick<PullRow, 'source' | 'unsettled'>,
): Promise<PullRow> {
  const { number, closed_at, updated_at, head_sha } = record;
  const fields = { closed_at, updated_at, head_sha, fingerprint: fingerprintOf(record), ...origin };
  const pull = await store
    .insertInto('pulls')
    .values({ repo_id: repo.id, number, ...fields })
    .onConflict((conflict) => conflict.columns(['repo_id', 'number']).doUpdateSet(fields))
    .returningAll()
    .executeTakeFirstOrThrow();
  await store
    .replaceInto('pull_records')
    .values({ pull_id: pull.id, record: JSON.stringify(record) })
    .execute();
  await store.deleteFrom('pull_classes').where('pull_id', '=', pull.id).execute();
  return pull;
}

/** Undefined unless they were stored with this stamp. */
export async function loadClasses(store: Store, pull: PullRow, stamp: string): Promise<unknown> {
  const row = await store
    .selectFrom('pull_classes')
    .select('classified')
    .where('pull_id', '=', pull.id)
    .where('stamp', '=', stamp)
    .executeTakeFirst();
  return row && JSON.parse(row.classified);
}

export async function saveClasses(store: Store, pull: PullRow, classes: Classes): Promise<void> {
  const classified = JSON.stringify(classes.classified);
  await store
    .replaceInto('pull_classes')
    .values({ pull_id: pull.id, stamp: classes.stamp, classified })
    .execute();
}

function pullsOf(store: Store, repo: StoredRepo) {
  return store.selectFrom('pulls').selectAll().where('repo_id', '=', repo.id);
}
