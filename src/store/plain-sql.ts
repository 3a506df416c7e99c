import { CompiledQuery } from 'kysely';
import type { Store } from './tables.js';

/** For the statements that run for every PR. Kysely takes longer to build one than SQLite to run it. */
export async function runSql<Row>(
  store: Store,
  sql: string,
  ...values: (string | number | null)[]
): Promise<Row[]> {
  return (await store.executeQuery<Row>(CompiledQuery.raw(sql, values))).rows;
}
