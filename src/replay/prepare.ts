import { copyFileSync, existsSync, linkSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { makeFolder } from '../files/write-text.js';
import { type Git, gitAt, linesOf, quotedPath } from '../util/git.js';
import { once } from '../util/remember.js';
import type { Environment } from '../workspace/context.js';
import type { LaidFile } from './arms.js';
import type { Checkout } from './checkout.js';
import { historyPacks } from './history-packs.js';
import { CHECKED_OUT, isolatedEnvironment, removeOutwardLinks } from './isolation.js';
import type { Revision } from './revision.js';
import { listTree, spareTrees, type TreeListing } from './spare-trees.js';

/** A new repository for one run, checked out at the head. It has no remote and nothing later. */
export interface PreparedCase {
  repo: string;
  /** With files laid over them, these are new commits on top of the PR's own. */
  base: string;
  head: string;
  diffFile: string;
  /** Call it when the reviewer has ended, so that a later run can use the files again. */
  release(): void;
}

/** Makes `repo` and `pr/diff.patch` in a folder. */
export type PrepareCase = (
  folder: string,
  revision: Revision,
  files: LaidFile[],
) => Promise<PreparedCase>;

// Fixed, so that the same files on the same commits give the same ids.
const COMMITTER = 'reviewgap <reviewgap@example.invalid>';
/** It overrules the old code's `.gitattributes`, which could hide a change from the diff or convert a file. */
const AS_COMMITTED = '* !diff -text -ident -filter -working-tree-encoding';

/** What the repositories have in common is made once, in `shared`. */
export function casePreparer(checkout: Checkout, shared: string, env: Environment): PrepareCase {
  const packsOf = historyPacks(checkout, shared);
  const spares = spareTrees(shared);
  // Git's settings for this file system, such as whether it ignores case.
  const newConfig = once(async () => {
    const git = gitAt(shared, isolatedEnvironment(env, shared));
    await git.run(['init', '--quiet', '--template=', 'empty']);
    return readFileSync(join(shared, 'empty', '.git', 'config'), 'utf8');
  });

  return async (folder, revision, files) => {
    const [repo, diffFile] = [join(folder, 'repo'), join(folder, 'pr', 'diff.patch')];
    const gitDir = join(repo, '.git');
    const [config, packs] = await Promise.all([newConfig(), packsOf(revision)]);
    makeFolder(dirname(diffFile));
    spares.take(repo);
    writeAll(gitDir, {
      HEAD: 'ref: refs/heads/pull-request',
      config: `${config}[core]\n\tsparseCheckout = true`,
      'info/attributes': AS_COMMITTED,
      'info/sparse-checkout': sparsePatterns(revision, files).join('\n'),
      'refs/heads/base': revision.base,
      'refs/heads/pull-request': revision.head,
    });
    addPacks(gitDir, packs);
    const git = gitAt(repo, isolatedEnvironment(env, folder));
    await markCutOff(git, gitDir, checkout.shallowFile);

    const { base, head } = files.length > 0 ? await layOver(git, revision, files) : revision;
    const [listing] = await Promise.all([
      checkOut(git, repo, head),
      git.run(['diff-tree', '-p', '--find-renames', `--output=${diffFile}`, base, head]),
    ]);
    return { repo, base, head, diffFile, release: spares.lend(repo, listing) };
  };
}

function writeAll(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    makeFolder(dirname(join(folder, path)));
    writeFileSync(join(folder, path), `${text}\n`);
  }
}

function sparsePatterns({ absentFiles }: Revision, files: LaidFile[]): string[] {
  const exactly = (path: string): string =>
    `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}`;
  return [
    ...CHECKED_OUT,
    ...absentFiles.map((path) => `!${exactly(path)}`),
    ...files.map(({ path }) => exactly(path)),
  ];
}

function addPacks(gitDir: string, packs: string[]): void {
  const folder = join(gitDir, 'objects', 'pack');
  makeFolder(folder);
  for (const file of packs.flatMap((pack) => [`${pack}.pack`, `${pack}.idx`])) {
    const target = join(folder, basename(file));
    try {
      linkSync(file, target);
    } catch {
      // Some file systems have no hard links.
      copyFileSync(file, target);
    }
  }
}

/** Where a shallow checkout's history ends, so does this one's. */
async function markCutOff(git: Git, gitDir: string, shallowFile: string): Promise<void> {
  if (!existsSync(shallowFile)) return;
  const input = readFileSync(shallowFile);
  const shallow = await git.run(['rev-list', '--no-walk', '--ignore-missing', '--stdin'], {
    input,
  });
  if (shallow) writeAll(gitDir, { shallow });
}

/**
 * Commits the files on the base and on the head alike. The new base is the new head's first parent,
 * so that no way of asking for the PR's diff shows them.
 */
async function layOver(git: Git, revision: Revision, files: LaidFile[]) {
  const edits = files.flatMap(({ path, content, isExecutable }) => {
    if (content === null) return [`D ${quotedPath(path)}\n`];
    const mode = isExecutable ? '100755' : '100644';
    return [`M ${mode} inline ${quotedPath(path)}\ndata ${content.length}\n`, content, '\n'];
  });
  const commit = (mark: string, branch: string, message: string): string =>
    `commit refs/heads/${branch}\nmark ${mark}\ncommitter ${COMMITTER} ${revision.baseTime} +0000\ndata ${message.length}\n${message}\n`;
  const script = [
    commit(':1', 'base', 'Base of the pull request'),
    `from ${revision.base}\n`,
    ...edits,
    commit(':2', 'pull-request', 'The pull request'),
    `from :1\nmerge ${revision.head}\nM 040000 ${revision.headTree} ""\n`,
    ...edits,
    '\nget-mark :1\nget-mark :2\n',
  ];
  const input = Buffer.concat(script.map((part) => Buffer.from(part)));
  const settings = ['-c', 'fastimport.unpackLimit=0', '-c', 'core.fsync=none'];
  const printed = await git.run([...settings, 'fast-import', '--quiet', '--force'], { input });
  const [base = '', head = ''] = linesOf(printed);
  return { base, head };
}

/** Gives what the folder then holds. */
async function checkOut(git: Git, repo: string, head: string): Promise<TreeListing> {
  await git.run(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', head]);
  const listing = listTree(repo);
  const links = [...listing].flatMap(([path, stats]) => (stats?.isSymbolicLink() ? path : []));
  for (const path of await removeOutwardLinks(git, repo, links)) listing.delete(path);
  return listing;
}
