import { join } from 'node:path';
import pLimit from 'p-limit';
import { type Git, linesOf } from '../util/git.js';
import type { Revision } from './revision.js';

/** Gives git pack files, without their endings, that hold just what a revision's head reaches. */
export type HistoryPacks = (revision: Revision) => Promise<string[]>;

interface Layer {
  commit: string;
  /** Together they hold the commit's whole history. */
  packs: string[];
}

/**
 * Packing a long history is the slow part of making a repository, so it is done in layers that
 * runs share. Asked for the oldest base first, each layer holds only what is new since the last.
 */
export function historyPacks(git: Git, folder: string): HistoryPacks {
  const bases: Layer[] = [];
  const heads = new Map<string, Layer>();
  const inTurn = pLimit(1);

  async function layerOn(under: Layer | undefined, commit: string): Promise<Layer> {
    const prefix = join(folder, 'pack');
    // With no window, git reuses the deltas that it has, and searches for no new ones.
    const how = ['--quiet', '--revs', '--window=0', '--compression=1', '--delta-base-offset'];
    const range = under ? `${commit}\n^${under.commit}\n` : `${commit}\n`;
    const names = await git.run(['pack-objects', ...how, '--missing=allow-any', prefix], {
      input: range,
    });
    const packs = linesOf(names).map((name) => `${prefix}-${name}`);
    return { commit, packs: [...(under?.packs ?? []), ...packs] };
  }

  async function baseLayer(commit: string): Promise<Layer> {
    const known = bases.find((layer) => layer.commit === commit);
    if (known) return known;
    const layer = await layerOn(await latestAncestor(git, bases, commit), commit);
    bases.push(layer);
    return layer;
  }

  return ({ base, head }) =>
    inTurn(async () => {
      const layer = heads.get(head) ?? (await layerOn(await baseLayer(base), head));
      heads.set(head, layer);
      return layer.packs;
    });
}

async function latestAncestor(git: Git, layers: Layer[], commit: string) {
  for (const layer of layers.toReversed()) {
    const answer = await git.ask(['merge-base', '--is-ancestor', layer.commit, commit]);
    if (answer !== null) return layer;
  }
  return undefined;
}
