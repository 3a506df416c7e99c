import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../util/errors.js';
import type { Git } from '../../util/git.js';
import { TriggerFailure } from './failure.js';

const PREFIX = 'reviewgap-watch-';
const LOCK_REASON = 'made by reviewgap watch';
/** A file left out of a sparse checkout would be recorded as deleted. */
const WHOLE_TREE = ['-c', 'core.sparseCheckout=false'];

interface Worktree {
  dir: string;
  /** Its files as a tree, whatever the agent did to the index or committed by itself. */
  snapshot(): Promise<string>;
}

/** Lends a checkout of `head`, and removes it afterwards whatever happens. */
export async function withWorktree<T>(
  git: Git,
  head: string,
  use: (worktree: Worktree) => Promise<T>,
): Promise<T> {
  const dir = await mkdtemp(join(tmpdir(), PREFIX));
  try {
    await git.run([...WHOLE_TREE, 'worktree', 'add', '--detach', dir, head]);
    await git.run(['worktree', 'lock', '--reason', LOCK_REASON, dir]);
    // Asked now, because the agent can rewrite the `.git` file that points there.
    const gitDir = await git.run(['-C', dir, 'rev-parse', '--absolute-git-dir']);
    const inTree = [...WHOLE_TREE, '-C', dir, `--git-dir=${gitDir}`, `--work-tree=${dir}`];
    async function snapshot(): Promise<string> {
      try {
        await git.run([...inTree, 'read-tree', '--reset', head]);
        await git.run([...inTree, 'add', '--all']);
        return await git.run([...inTree, 'write-tree']);
      } catch (error) {
        throw new TriggerFailure('The change could not be recorded.', messageOf(error));
      }
    }
    return await use({ dir, snapshot });
  } finally {
    await remove(git, dir);
  }
}

/** Those of a watcher that was killed. They are known by their lock, so no user's is touched. */
export async function removeLeftWorktrees(git: Git): Promise<void> {
  for (const entry of (await git.run(['worktree', 'list', '--porcelain'])).split('\n\n')) {
    const [first = '', ...facts] = entry.split('\n');
    const dir = first.replace(/^worktree /, '');
    if (facts.includes(`locked ${LOCK_REASON}`) && dir.includes(PREFIX)) await remove(git, dir);
  }
}

/** The folder goes first: git will not remove one whose `.git` file is damaged. */
async function remove(git: Git, dir: string): Promise<void> {
  await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  // It fails only if the worktree was never added.
  await git.ask(['worktree', 'remove', '--force', '--force', dir]);
}
