import { existsSync } from 'node:fs';
import { appendFile, copyFile, link, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { makeFolder } from '../files/write-text.js';
import { type Git, gitAt, linesOf, quotedPath } from '../util/git.js';
import { withoutGitHubToken } from '../util/run-supervised.js';
import type { Environment } from '../workspace/context.js';
import type { LaidFile } from './arms.js';
import type { Revision } from './revision.js';

/** A new repository for one run, checked out at the head. */
export interface PreparedCase {
  repo: string;
  /** With files laid over them, these are new commits on top of the PR's own. */
  base: string;
  head: string;
  diffFile: string;
}

export interface CaseSource {
  revision: Revision;
  /** From `historyPacks`. */
  packs: string[];
  shallowFile: string;
  files: LaidFile[];
  /** From `isolatedEnvironment`. */
  env: Environment;
}

/**
 * What is checked out, as patterns of a sparse checkout. A coding agent runs the hooks and servers
 * that a project's settings name, so those stay off the disk. Its plain instructions are kept.
 */
const CHECKED_OUT = [
  '/*',
  ...['.claude', '.codex', '.gemini', '.cursor', '.opencode'].flatMap((folder) => [
    `!${folder}`,
    `!**/${folder}/**`,
  ]),
  ...['!.mcp.json', '!opencode.json', '!opencode.jsonc', '!**/.vscode/mcp.json'],
  ...['!/.github/hooks/**', '!/.github/copilot/**', '!/.github/mcp.json', '!/.github/lsp.json'],
  ...['**/.claude/*.md', '**/.claude/rules/**', '**/.cursor/*.md', '**/.cursor/rules/**'],
  ...['/.gemini/styleguide.md', '/.gemini/config.yaml'],
];

/** They lead back to the checkout or to GitHub, or change what git does. */
const REVEALING_VARIABLES =
  /^(?:GIT_|GH_|GITHUB_|ACTIONS_|SSH_A|npm_package_|npm_config_local_prefix$|INIT_CWD$|OLDPWD$)/;
// Fixed, so that the same files on the same commits give the same ids.
const COMMITTER = 'reviewgap <reviewgap@example.invalid>';

/** An environment in which git and gh know no user, and so no login, filter or hook. */
export function isolatedEnvironment(env: Environment, folder: string): Environment {
  // The token goes first, while its copies can still be known by its value.
  const kept = Object.entries(withoutGitHubToken(env)).filter(
    ([name]) => !REVEALING_VARIABLES.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    GIT_CONFIG_GLOBAL: join(folder, 'gitconfig'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GH_CONFIG_DIR: join(folder, 'gh'),
  };
}

/** Makes `repo` and `pr/diff.patch` in a folder. The repository has no remote and nothing later. */
export async function prepareCase(folder: string, source: CaseSource): Promise<PreparedCase> {
  const { revision, files } = source;
  const repo = join(folder, 'repo');
  const diffFile = join(folder, 'pr', 'diff.patch');
  for (const each of [repo, join(folder, 'pr')]) makeFolder(each);
  const git = gitAt(repo, source.env);
  await git.run(['init', '--quiet', '--template=', '--initial-branch=pull-request']);
  await addHistory(git, join(repo, '.git'), source);

  const { base, head } = files.length > 0 ? await layOver(git, revision, files) : revision;
  await Promise.all([
    writeFile(join(repo, '.git', 'refs', 'heads', 'base'), `${base}\n`),
    writeFile(join(repo, '.git', 'refs', 'heads', 'pull-request'), `${head}\n`),
  ]);
  // Before the checkout, whose `.gitattributes` could hide a file's changes.
  await git.run(['diff-tree', '-p', '--find-renames', `--output=${diffFile}`, base, head]);
  await checkOut(git, repo, head, source);
  return { repo, base, head, diffFile };
}

async function addHistory(git: Git, gitDir: string, source: CaseSource): Promise<void> {
  const packFiles = source.packs.flatMap((pack) => [`${pack}.pack`, `${pack}.idx`]);
  await Promise.all(
    packFiles.map((file) => {
      const target = join(gitDir, 'objects', 'pack', basename(file));
      return link(file, target).catch(() => copyFile(file, target));
    }),
  );
  if (!existsSync(source.shallowFile)) return;
  const cutOff = await readFile(source.shallowFile, 'utf8');
  const reached = await git.run(['rev-list', '--no-walk', '--ignore-missing', '--stdin'], {
    input: cutOff,
  });
  if (reached) await writeFile(join(gitDir, 'shallow'), `${reached}\n`);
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
  const args = ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'];
  const [base = '', head = ''] = linesOf(await git.run(args, { input }));
  return { base, head };
}

async function checkOut(git: Git, repo: string, head: string, source: CaseSource): Promise<void> {
  const patterns = [
    ...CHECKED_OUT,
    ...source.revision.absentFiles.map((path) => `!${exactPattern(path)}`),
    ...source.files.map(({ path }) => exactPattern(path)),
  ];
  makeFolder(join(repo, '.git', 'info'));
  await writeFile(join(repo, '.git', 'info', 'sparse-checkout'), `${patterns.join('\n')}\n`);
  await appendFile(join(repo, '.git', 'config'), '[core]\n\tsparseCheckout = true\n');
  const [tree] = await Promise.all([
    git.run(['ls-tree', '-r', '-z', head]),
    git.run(['-c', 'checkout.workers=0', 'read-tree', '-m', '-u', head]),
  ]);
  const links = tree
    .split('\0')
    .filter((entry) => entry.startsWith('120000 '))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  await removeOutwardLinks(git, repo, links);
}

/** A link such as `CLAUDE.md -> ~/.ssh/id_rsa` would put one of the user's files in the prompt. */
async function removeOutwardLinks(git: Git, repo: string, links: string[]): Promise<void> {
  const inside = `${await realpath(repo)}${sep}`;
  const outward: string[] = [];
  for (const path of links) {
    const target = await realpath(join(repo, path)).catch(() => inside);
    if (!`${target}${sep}`.startsWith(inside)) outward.push(path);
  }
  if (outward.length === 0) return;
  await Promise.all(outward.map((path) => rm(join(repo, path))));
  await git.run(['update-index', '--skip-worktree', '-z', '--stdin'], {
    input: outward.join('\0'),
  });
}

function exactPattern(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}`;
}
