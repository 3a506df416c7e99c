import {
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../files/write-text.js';

/**
 * Writing out every file is the slow part of a checkout. So a working tree that a reviewer left
 * untouched is used again under a new `.git`, and git writes only the files that differ.
 */
export interface SpareTrees {
  /** Moves a spare tree, if there is one, to a path that is still free. */
  take(repo: string): void;
  /** Gives the function to call after the run, which keeps the tree if it is still as listed. */
  lend(repo: string, listing: TreeListing): () => void;
}

/** By path. A name that is not valid Unicode cannot be looked up. */
export type TreeListing = Map<string, Stats | undefined>;

export function spareTrees(folder: string): SpareTrees {
  const spares: { path: string; index: Buffer }[] = [];
  let made = 0;
  return {
    take(repo) {
      const spare = spares.pop();
      if (!spare) return;
      renameSync(spare.path, repo);
      makeFolder(join(repo, '.git'));
      writeFileSync(indexOf(repo), spare.index);
      // Git reads a file again unless the index is newer by a whole second.
      const soon = new Date(Date.now() + 2000);
      utimesSync(indexOf(repo), soon, soon);
    },
    lend(repo, listing) {
      // Read now, since the reviewer may change it.
      const index = readFileSync(indexOf(repo));
      return () => {
        if (!isUntouched(listing, listTree(repo))) return;
        rmSync(join(repo, '.git'), { recursive: true, force: true });
        made += 1;
        const path = join(folder, `spare-${made}`);
        renameSync(repo, path);
        spares.push({ path, index });
      };
    },
  };
}

/** The folder itself and all that it holds, apart from its `.git`. No link is followed. */
export function listTree(repo: string): TreeListing {
  const listing: TreeListing = new Map();
  const paths = [''];
  for (const path of paths) {
    const stats = lstatSync(join(repo, path), { throwIfNoEntry: false });
    listing.set(path, stats);
    for (const name of stats?.isDirectory() ? readdirSync(join(repo, path)) : []) {
      if (path !== '') paths.push(`${path}/${name}`);
      else if (name !== '.git') paths.push(name);
    }
  }
  return listing;
}

/** No program can change a file and keep its `ctime`. A folder's changes with what is in it. */
function isUntouched(before: TreeListing, after: TreeListing): boolean {
  return (
    before.size === after.size &&
    [...before].every(([path, old]) => {
      const now = after.get(path);
      if (!old || old.mode !== now?.mode) return false;
      return old.isDirectory() || (old.ctimeMs === now.ctimeMs && old.size === now.size);
    })
  );
}

function indexOf(repo: string): string {
  return join(repo, '.git', 'index');
}
