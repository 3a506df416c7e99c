import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { systemCodeOf } from '../util/errors.js';

/** A lock with no process id in it yet is being taken this very moment, unless it is older. */
const TAKING_MS = 5000;
const held = new Set<string>();

/** Takes a lock file, from a dead holder if need be. Gives its release, or null if it is in use. */
export function tryLock(path: string): (() => void) | null {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if (systemCodeOf(error) !== 'EEXIST') throw error;
    if (held.has(path) || !isAbandoned(path)) return null;
    rmSync(path, { force: true });
    return tryLock(path);
  }
  held.add(path);
  return () => {
    held.delete(path);
    rmSync(path, { force: true });
  };
}

function isAbandoned(path: string): boolean {
  try {
    const pid = Number(readFileSync(path, 'utf8'));
    if (!(pid > 0)) return Date.now() - statSync(path).mtimeMs > TAKING_MS;
    // In a container, a restart has the same process id as the run that died.
    return pid === process.pid || !process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'ESRCH';
  }
}
