import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { digest } from '../../util/digest.js';
import { ReviewgapError } from '../../util/errors.js';
import { tryLock } from '../lock.js';
import type { Target } from '../target.js';

const PATIENCE_MS = 120_000;
const PAUSE_MS = 100;

/**
 * Waits until no other `reply` on this machine is at work on the pull request, and gives the
 * release. An agent makes calls side by side, and two that both saw no marker would both post.
 */
export async function takeTurn({ github, ref }: Target): Promise<() => void> {
  const key = digest([process.getuid?.(), github.host.apiUrl, repoKey(ref.repo), ref.number]);
  const path = join(tmpdir(), `reviewgap-reply-${key.slice(0, 16)}.lock`);
  for (let waited = 0; waited < PATIENCE_MS; waited += PAUSE_MS) {
    const release = lockIfPossible(path);
    if (release) return release;
    await sleep(PAUSE_MS);
  }
  throw new ReviewgapError(`Another reply to ${formatPullRef(ref)} is still running.`, {
    hint: `Let it finish. If there is none, delete ${path}.`,
    code: 'busy',
  });
}

function lockIfPossible(path: string): (() => void) | null {
  try {
    return tryLock(path);
  } catch {
    // A sandbox may have no folder to write in. Runs made one after another need no lock.
    return () => {};
  }
}
