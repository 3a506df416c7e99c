import type { Period } from '../workspace/period.js';
import type { Store } from './tables.js';

export interface LastGather {
  repos: string[];
  period: Period;
  /** Null if it read GitHub. */
  import: { bad_files: string[] } | null;
}

interface Facts {
  /** The one GitHub that the workspace serves. */
  api_url: string;
  last_gather: LastGather;
}

export async function loadFact<Name extends keyof Facts>(
  store: Store,
  name: Name,
): Promise<Facts[Name] | undefined> {
  const row = await store
    .selectFrom('facts')
    .select('value')
    .where('name', '=', name)
    .executeTakeFirst();
  return row && JSON.parse(row.value);
}

export async function saveFact<Name extends keyof Facts>(
  store: Store,
  name: Name,
  value: Facts[Name],
): Promise<void> {
  await store
    .replaceInto('facts')
    .values({ name, value: JSON.stringify(value) })
    .execute();
}
