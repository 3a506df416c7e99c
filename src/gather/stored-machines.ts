import {
  classifierVersion,
  machineLogins,
  type Writing,
  writingOn,
} from '../classify/classify-pull.js';
import { loadRecord, type PullRow } from '../store/pulls.js';
import { transaction } from '../store/store.js';
import type { Store } from '../store/tables.js';
import { loadWriting, type StoredWriting, saveWriting } from '../store/writing.js';

/** The ordinary accounts that are machines, judged by all that they wrote on the stored PRs. */
export interface StoredMachines {
  /** In lower case. */
  logins: Set<string>;
  /** Those that wrote on a PR. Undefined if it was stored or has changed since they were found. */
  on(pull: PullRow): string[] | undefined;
}

/** It loads a PR only if its writing is not stored yet, which happens once after an upgrade. */
export async function findMachines(store: Store): Promise<StoredMachines> {
  const rows = await loadWriting(store, classifierVersion());
  const lacking = rows.filter(({ writing }) => writing === undefined);
  if (lacking.length > 0) await transaction(store, (locked) => fillIn(locked, lacking));

  const byPull = new Map(rows.map((row) => [row.pull.id, row]));
  const logins = machineLogins(rows.flatMap(({ writing }) => writing as Writing[]));
  return {
    logins,
    on({ id, fingerprint }) {
      const row = byPull.get(id);
      if (row?.pull.fingerprint !== fingerprint) return undefined;
      return (row.writing as Writing[]).map(({ login }) => login).filter((one) => logins.has(one));
    },
  };
}

async function fillIn(locked: Store, rows: StoredWriting[]): Promise<void> {
  for (const row of rows) {
    // The repository's name plays no part in it.
    row.writing = writingOn(await loadRecord(locked, { name: '' }, row.pull));
    await saveWriting(locked, row, classifierVersion());
  }
}
