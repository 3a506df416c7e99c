import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';

export type Release = () => Promise<void>;

const RETRY_MS = 50;
const EDIT_PATIENCE_MS = 60_000;

/**
 * Locks a path against other processes, through a folder beside it whose name ends in `.lock`.
 * Gives null if it is still taken after `patienceMs`. A killed holder's lock lapses in ten seconds.
 */
export async function acquireLock(path: string, patienceMs: number): Promise<Release | null> {
  const retries = { retries: Math.ceil(patienceMs / RETRY_MS), factor: 1, minTimeout: RETRY_MS };
  try {
    mkdirSync(dirname(path), { recursive: true });
    return await lock(path, { realpath: false, retries });
  } catch (cause) {
    if (systemCodeOf(cause) === 'ELOCKED') return null;
    throw new ReviewgapError(`Cannot write ${path}: ${messageOf(cause)}.`, {
      code: 'cannot-write',
      cause,
    });
  }
}

/** Runs a read, change and write of one file, so that edits made at the same time all survive. */
export async function withLock<T>(path: string, edit: () => T | Promise<T>): Promise<T> {
  const release = await acquireLock(path, EDIT_PATIENCE_MS);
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
