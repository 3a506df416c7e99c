import { sql } from 'kysely';
import { ReviewgapError } from '../util/errors.js';
import type { Store } from './tables.js';

/** Reads every page, so it finds damage that opening the database does not. */
export async function assertSound(store: Store, path: string): Promise<void> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(store);
  if (rows[0]?.quick_check === 'ok') return;
  throw new ReviewgapError(`The database ${path} is damaged.`, {
    hint: 'Move it away and gather again; audits and reports are not in it.',
    code: 'database',
  });
}
