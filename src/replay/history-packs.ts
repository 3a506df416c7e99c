import { join } from 'node:path';
import pLimit from 'p-limit';
import { linesOf } from '../util/git.js';
import { type Checkout, writingObjectsTo } from './checkout.js';
import type { Revision } from './revision.js';

/** Gives git pack files, without their endings, that hold just what a revision's head reaches. */
export type HistoryPacks = (revision: Revision) => Promise<string[]>;

// With no window, git reuses the deltas that it has, and searches for no new ones.
const PACK = [
  ...['-c', 'core.fsync=none', 'pack-objects', '--quiet', '--revs', '--missing=allow-any'],
  ...['--window=0', '--compression=0', '--delta-base-offset'],
];

/**
 * Packing a long history is the slow part of making a repository, so it is done in layers that
 * runs share. Asked for the oldest base first, each layer holds only what is new since the last.
 */
export function historyPacks({ git, objectFolders }: Checkout, folder: string): HistoryPacks {
  const packsOfBase = new Map<string, string[]>();
  const packsOfHead = new Map<string, string[]>();
  const inTurn = pLimit(1);

  async function pack(commit: string, alreadyPacked: string | undefined): Promise<string[]> {
    const input = alreadyPacked ? `${commit}\n^${alreadyPacked}\n` : `${commit}\n`;
    // Git writes a pack among its objects and then renames it, which cannot cross file systems.
    const env = writingObjectsTo(folder, objectFolders);
    const prefix = join(folder, 'layer');
    return linesOf(await git.run([...PACK, prefix], { input, env })).map((id) => `${prefix}-${id}`);
  }

  async function latestPackedAncestor(commit: string): Promise<string | undefined> {
    for (const base of [...packsOfBase.keys()].reverse()) {
      if ((await git.ask(['merge-base', '--is-ancestor', base, commit])) !== null) return base;
    }
    return undefined;
  }

  async function packBase(base: string): Promise<string[]> {
    const ancestor = await latestPackedAncestor(base);
    const packs = [...(packsOfBase.get(ancestor ?? '') ?? []), ...(await pack(base, ancestor))];
    packsOfBase.set(base, packs);
    return packs;
  }

  async function packHead({ base, head }: Revision): Promise<string[]> {
    const layers = await Promise.all([packsOfBase.get(base) ?? packBase(base), pack(head, base)]);
    packsOfHead.set(head, layers.flat());
    return layers.flat();
  }

  return (revision) => inTurn(() => packsOfHead.get(revision.head) ?? packHead(revision));
}
