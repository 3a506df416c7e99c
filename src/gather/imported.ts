import { listedPeriods } from '../store/listings.js';
import { findRepo } from '../store/repos.js';
import type { Store } from '../store/tables.js';

/** Whether a repository is known from files alone. It may not exist on GitHub at all. */
export async function isImported(store: Store, name: string): Promise<boolean> {
  const repo = await findRepo(store, name);
  return repo?.github_id === null && (await listedPeriods(store, repo)).length > 0;
}
