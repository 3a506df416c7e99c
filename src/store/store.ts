import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely, Migrator, SqliteDialect, sql } from 'kysely';
import { refuseNewerFormat } from '../files/validate.js';
import { ReviewgapError, systemCodeOf } from '../util/errors.js';
import { MIGRATIONS } from './migrations.js';
import { runSql } from './plain-sql.js';
import { connectSqlite } from './sqlite.js';
import type { Store, Tables } from './tables.js';

const FORMAT = Object.keys(MIGRATIONS).length;
const JOURNAL_TRIES = 50;

/** Opens a database, creating or upgrading it as needed. Close it with `destroy()`. */
export async function openStore(path: string): Promise<Store> {
  const store = new Kysely<Tables>({
    dialect: new SqliteDialect({ database: connectSqlite(path) }),
  });
  try {
    const format = await formatOf(store);
    refuseNewerFormat(format, FORMAT, path);
    await useWriteAheadLog(store);
    if (format < FORMAT) await transaction(store, migrate);
    return store;
  } catch (error) {
    await store.destroy();
    throw error;
  }
}

/** Runs `work` on the database, which is created if there is none. */
export async function withStore<T>(path: string, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(path);
  try {
    return await work(store);
  } finally {
    await store.destroy();
  }
}

/** Runs `work` on the database, or on an empty one in memory, so that reading creates nothing. */
export function readStore<T>(path: string, work: (store: Store) => Promise<T>): Promise<T> {
  return withStore(existsSync(path) ? path : ':memory:', work);
}

/**
 * Takes the write lock first. Kysely's own transaction takes it at the first write, and then
 * fails without waiting if another run has written in between.
 */
export function transaction<T>(store: Store, work: (locked: Store) => Promise<T>): Promise<T> {
  return store.connection().execute(async (locked) => {
    await runSql(locked, 'begin immediate');
    try {
      const result = await work(locked);
      await runSql(locked, 'commit');
      return result;
    } catch (error) {
      // On a full disk SQLite has rolled back already, and refuses to do so again.
      await Promise.allSettled([runSql(locked, 'rollback')]);
      throw error;
    }
  });
}

/** Reads every page, so it finds damage that opening the database does not. */
export async function assertSound(store: Store, path: string): Promise<void> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(store);
  if (rows[0]?.quick_check === 'ok') return;
  throw new ReviewgapError(`The database ${path} is damaged.`, {
    hint: 'Move it away and gather again; audits and reports are not in it.',
    code: 'database',
  });
}

async function formatOf(store: Store): Promise<number> {
  const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(store);
  return rows[0]?.user_version ?? 0;
}

async function migrate(store: Store): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const { error } = await new Migrator({ db: store, provider }).migrateToLatest();
  if (error) throw error;
  await sql`pragma user_version = ${sql.lit(FORMAT)}`.execute(store);
}

async function useWriteAheadLog(store: Store, triesLeft = JOURNAL_TRIES): Promise<void> {
  try {
    await sql`pragma journal_mode = wal`.execute(store);
    await sql`pragma synchronous = normal`.execute(store);
  } catch (error) {
    // SQLite does not wait for this one lock when two runs create the database together.
    if (triesLeft === 0 || systemCodeOf((error as Error).cause) !== 'SQLITE_BUSY') throw error;
    await sleep(100);
    await useWriteAheadLog(store, triesLeft - 1);
  }
}
