import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { acquireLock, type Release } from '../../files/lock.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { digest } from '../../util/digest.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Target } from '../target.js';

const PATIENCE_MS = 120_000;

/**
 * Waits until no other `reply` on this machine is at work on the pull request, and gives the
 * release. An agent makes calls side by side, and two that both saw no marker would both post.
 */
export async function lockPull({ github, ref }: Target): Promise<Release> {
  const key = digest([process.getuid?.(), github.host.apiUrl, repoKey(ref.repo), ref.number]);
  const path = join(tmpdir(), `reviewgap-replying-${key.slice(0, 16)}`);
  // A sandbox may have no folder to write in. Runs made one after another need no lock.
  const release = await acquireLock(path, PATIENCE_MS).catch(() => async () => {});
  if (release) return release;
  throw new ReviewgapError(`Another reply to ${formatPullRef(ref)} is still running.`, {
    hint: 'Let it finish, then run this one again.',
    code: 'busy',
  });
}
