import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeText, MEGABYTE } from '../files/read-text.js';
import type { PullRef } from '../model/pull-ref.js';
import { repoKey } from '../model/repo-name.js';
import { unique } from '../util/collections.js';
import { UsageError } from '../util/errors.js';
import type { Checkout } from './checkout.js';

/** One version of a file, to be laid over old code. */
export interface LaidFile {
  /** From the top of the repository, with forward slashes. */
  path: string;
  /** Null where this version has no such file. */
  content: Buffer | null;
  isExecutable: boolean;
}

/** The two sides of a comparison. Without a change to try, there is only the candidate. */
export interface Arms {
  control: LaidFile[] | null;
  candidate: LaidFile[];
}

const LARGEST_FILE = 10 * MEGABYTE;
/** A PR's address, `owner/repo#12`, or a bare `#12` or `PR 12`. */
const CITATION =
  /([\w.-]+\/[\w.-]+)(?:\/(?:pulls?|issues)\/|#)(\d+)|(?:(?<![\w&/])#|\bPR[ #-]{0,2})(\d+)\b/gi;

/** The working tree's version of each file, and its version at `against`. */
export async function readArms(
  checkout: Checkout,
  cwd: string,
  given: string[],
  against: string,
): Promise<Arms> {
  if (given.length === 0) return { control: null, candidate: [] };
  if (checkout.isBare) {
    throw new UsageError(`${checkout.root} has no working tree for --with to read.`);
  }
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${against}^{commit}`];
  const commit = await checkout.git.ask(args);
  if (!commit) throw new UsageError(`--against "${against}" is not a commit in ${checkout.root}.`);

  const named = given.map((path) => pathInRepository(checkout.root, cwd, path));
  const paths = unique(named.flatMap((path) => withLinkTarget(checkout.root, path))).sort();
  const candidate = paths.map((path) => workingVersion(checkout.root, path));
  const control = await Promise.all(paths.map((path) => committedVersion(checkout, commit, path)));
  const unknown = paths.find((_, at) => !candidate[at]?.content && !control[at]?.content);
  if (unknown) {
    throw new UsageError(`--with ${unknown} is neither in the working tree nor at ${against}.`);
  }
  // Git may have changed the line endings on checking a file out.
  if (candidate.every((file, at) => textOf(file) === textOf(control[at]))) {
    const subject = `${paths.join(', ')} ${paths.length === 1 ? 'is' : 'are'}`;
    throw new UsageError(
      `${subject} the same in the working tree and at ${against}, so there is nothing to compare.`,
      {
        hint: 'Make the change first. If it is committed, name an earlier commit with --against.',
        code: 'same-versions',
      },
    );
  }
  return { control, candidate };
}

/** Tells whether the lines that the candidate adds name a PR. A rule is sure to fit its examples. */
export function citedBy({ control, candidate }: Arms): (pull: PullRef) => boolean {
  const added = candidate.flatMap((file, at) => {
    const old = new Set(textOf(control?.[at])?.split('\n'));
    return (textOf(file)?.split('\n') ?? []).filter((line) => !old.has(line));
  });
  // Markdown that `suggest` writes has escapes and invisible joiners in its references.
  const words = added
    .join('\n')
    .replace(/[\\\u2060]/g, '')
    .replace(/[\w.-]{200,}/g, ' ');
  const cited = new Set(
    [...words.matchAll(CITATION)].map(
      ([, repo = '', number, bare]) => `${repoKey(repo)}#${Number(number ?? bare)}`,
    ),
  );
  return ({ repo, number }) => cited.has(`${repoKey(repo)}#${number}`) || cited.has(`#${number}`);
}

/** A path counts from the present folder if that leads into the checkout, else from its top. */
function pathInRepository(root: string, cwd: string, given: string): string {
  const [path] = [resolve(cwd, given), resolve(root, given)]
    .map((full) =>
      existsSync(dirname(full)) ? join(realpathSync(dirname(full)), basename(full)) : full,
    )
    .map((full) => relative(root, full).split(sep))
    .filter(isInWorkingTree);
  if (path) return path.join('/');
  throw new UsageError(`--with ${given} is not a file in the checkout ${root}.`);
}

/** An edit through a link changes the file behind it, and a reviewer may read either name. */
function withLinkTarget(root: string, path: string): string[] {
  const full = join(root, path);
  if (!existsSync(full)) return [path];
  const target = relative(root, realpathSync(full)).split(sep);
  if (isInWorkingTree(target)) return [path, target.join('/')];
  throw new UsageError(
    `--with ${path} is a link that leaves the checkout, so git has no earlier version of it.`,
  );
}

function isInWorkingTree([top = '']: string[]): boolean {
  return !['', '..', '.git'].includes(top) && !isAbsolute(`${top}${sep}`);
}

function workingVersion(root: string, path: string): LaidFile {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return { path, content: null, isExecutable: false };
  if (!stats.isFile()) {
    throw new UsageError(`--with ${path} is a folder.`, {
      hint: 'Give --with once for each file.',
    });
  }
  if (stats.size > LARGEST_FILE) throw new UsageError(`--with ${path} is over the limit of 10 MB.`);
  return { path, content: readFileSync(join(root, path)), isExecutable: (stats.mode & 0o100) > 0 };
}

/** `CLAUDE.md` is often a link to `AGENTS.md`, so links are followed, as in the working tree. */
async function committedVersion(
  { git }: Checkout,
  commit: string,
  path: string,
): Promise<LaidFile> {
  const answer = await git.bytes(['cat-file', '--batch', '--follow-symlinks'], {
    input: `${commit}:${path}\n`,
  });
  const start = answer.indexOf('\n') + 1;
  const isFile = /^[\da-f]+ blob \d+\n$/.test(answer.subarray(0, start).toString());
  const entry = await git.run(['--literal-pathspecs', 'ls-tree', commit, '--', path]);
  if (!isFile && entry.startsWith('100')) {
    throw new UsageError(`The checkout lacks the contents of ${path} at ${commit}.`, {
      hint: `In a partial clone, fetch them with: git show ${commit}:${path}`,
    });
  }
  const content = isFile ? answer.subarray(start, -1) : null;
  return { path, content, isExecutable: entry.startsWith('100755') };
}

function textOf(file: LaidFile | undefined): string | undefined {
  return file?.content ? decodeText(file.content, file.path) : undefined;
}
