// Whether an account is a machine shows only across PRs. These rows tell it without loading the PRs.
import { runSql } from './plain-sql.js';
import type { PullRow } from './pulls.js';
import type { Store } from './tables.js';

/** What the classifier noted of the accounts on one PR. The store does not look inside it. */
export interface StoredWriting {
  pull: Pick<PullRow, 'id' | 'fingerprint'>;
  /** Undefined unless it was noted by this version, from the record as it is now. */
  writing: unknown;
}

/** One for every stored PR. */
export async function loadWriting(store: Store, version: string): Promise<StoredWriting[]> {
  const rows = await store
    .selectFrom('pulls')
    .leftJoin('pull_writing', 'pull_writing.pull_id', 'pulls.id')
    .select(['id', 'fingerprint', 'stamp', 'writing'])
    .execute();
  return rows.map(({ stamp, writing, ...pull }) => ({
    pull,
    writing: writing && stamp === stampOf(pull, version) ? JSON.parse(writing) : undefined,
  }));
}

export async function saveWriting(
  store: Store,
  { pull, writing }: StoredWriting,
  version: string,
): Promise<void> {
  const sql = 'replace into pull_writing (pull_id, stamp, writing) values (?, ?, ?)';
  await runSql(store, sql, pull.id, stampOf(pull, version), JSON.stringify(writing));
}

function stampOf({ fingerprint }: StoredWriting['pull'], version: string): string {
  return `${version} ${fingerprint}`;
}
