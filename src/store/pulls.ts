import type { Selectable } from 'kysely';
import type { PullRecord } from '../model/pull-record.js';
import type { Period } from '../workspace/period.js';
import { runSql } from './plain-sql.js';
import { fingerprintOf, parseRecord } from './record-format.js';
import type { StoredRepo } from './repos.js';
import type { Store, Tables } from './tables.js';

export type PullRow = Selectable<Tables['pulls']>;

const STATE = 'closed_at, updated_at, head_sha, fingerprint, source, unsettled';
const SAVE_PULL = `insert into pulls (repo_id, number, ${STATE}) values (?, ?, ?, ?, ?, ?, ?, ?)
  on conflict (repo_id, number) do update set (${STATE}) = (${STATE.replace(/\w+/g, 'excluded.$&')})
  returning *`;

/** What a classifier made of a record. The store does not look inside it. */
export interface Classes {
  stamp: string;
  classified: unknown;
}

export async function findPull(
  store: Store,
  repo: StoredRepo,
  number: number,
): Promise<PullRow | undefined> {
  const sql = 'select * from pulls where repo_id = ? and number = ?';
  return (await runSql<PullRow>(store, sql, repo.id, number))[0];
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
  const sql = 'select record from pull_records where pull_id = ?';
  const [row] = await runSql<{ record: string }>(store, sql, pull.id);
  if (!row) throw new Error(`The database has no record for pull ${pull.id}.`);
  return { ...parseRecord(row.record), repo: repo.name };
}

/** Call it in a transaction. It drops the classes of the earlier record. */
export async function saveRecord(
  store: Store,
  repo: StoredRepo,
  record: PullRecord,
  { source, unsettled }: Pick<PullRow, 'source' | 'unsettled'>,
): Promise<PullRow> {
  const { number, closed_at, updated_at, head_sha } = record;
  const [pull] = (await runSql<PullRow>(
    store,
    SAVE_PULL,
    ...[repo.id, number, closed_at, updated_at, head_sha, fingerprintOf(record), source, unsettled],
  )) as [PullRow];
  const sql = 'replace into pull_records (pull_id, record) values (?, ?)';
  await runSql(store, sql, pull.id, JSON.stringify(record));
  await runSql(store, 'delete from pull_classes where pull_id = ?', pull.id);
  return pull;
}

/** Undefined unless they were stored with this stamp. */
export async function loadClasses(store: Store, pull: PullRow, stamp: string): Promise<unknown> {
  const sql = 'select classified from pull_classes where pull_id = ? and stamp = ?';
  const [row] = await runSql<{ classified: string }>(store, sql, pull.id, stamp);
  return row && JSON.parse(row.classified);
}

export async function saveClasses(store: Store, pull: PullRow, classes: Classes): Promise<void> {
  const sql = 'replace into pull_classes (pull_id, stamp, classified) values (?, ?, ?)';
  await runSql(store, sql, pull.id, classes.stamp, JSON.stringify(classes.classified));
}

function pullsOf(store: Store, repo: StoredRepo) {
  return store.selectFrom('pulls').selectAll().where('repo_id', '=', repo.id);
}
