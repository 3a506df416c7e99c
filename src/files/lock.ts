import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { ReviewgapError, systemCodeOf } from '../util/errors.js';
import { cannotWrite, makeFolder } from './write-text.js';

export type Release = () => Promise<void>;

const RETRY_MS = 50;
const EDIT_PATIENCE_MS = 90_000;
/** An edit is mostly synchronous and cannot renew its lock meanwhile, even on a starved machine. */
const EDIT_LAPSES_MS = 30_000;

/**
 * Locks a path against other processes, through a folder beside it whose name ends in `.lock`.
 * Gives null if it is still taken after `patienceMs`. A killed holder's lock lapses after `staleMs`.
 */
export async function acquireLock(
  path: string,
  patienceMs: number,
  staleMs = 10_000,
): Promise<Release | null> {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      makeFolder(dirname(path));
      return await lock(path, { realpath: false, stale: staleMs });
    } catch (cause) {
      // The library's own retries would also wait out a folder that cannot be written.
      if (systemCodeOf(cause) !== 'ELOCKED') throw cannotWrite(path, cause);
    }
    if (waited >= patienceMs) return null;
    await setTimeout(RETRY_MS);
  }
}

/** Runs a read, change and write of one file, so that edits made at the same time all survive. */
export async function withLock<T>(path: string, edit: () => T | Promise<T>): Promise<T> {
  const release = await acquireLock(path, EDIT_PATIENCE_MS, EDIT_LAPSES_MS);
  if (!release) {
    throw new ReviewgapError(`Another command is still changing ${path}.`, {
      hint: 'Let it finish, then run this one again.',
      code: 'busy',
    });
  }
  try {
    return await edit();
  } finally {
    await release();
  }
}
