import type { PullRecord } from '../model/pull-record.js';
import { type Git, linesOf } from '../util/git.js';
import { type Checkout, presentCommits, remoteFor } from './checkout.js';

/** A PR as it stood at one commit. */
export interface Revision {
  /** Where the branch left its base. The base's own tip may hold later work, even this PR. */
  base: string;
  head: string;
  headTree: string;
  /** When the base was committed, in seconds. */
  baseTime: number;
  /** Files that the PR does not change, and whose contents the checkout lacks. */
  absentFiles: string[];
}

export type RevisionProblem = 'commit-gone' | 'base-unknown' | 'files-missing';

type Origin = Pick<PullRecord, 'repo' | 'base_sha' | 'base_ref' | 'commits'>;

/** Copies of a repository often leave out a few very large files. Beyond this it is another tree. */
const MOST_ABSENT_SHARE = 0.05;

/** Fetches whichever of these commits of one repository the checkout lacks. */
export async function fetchCommits(checkout: Checkout, repo: string, ids: string[]): Promise<void> {
  const present = await presentCommits(checkout, ids);
  await checkout.fetch(
    repo,
    ids.filter((id) => !present.has(id)),
    'commits',
  );
}

export async function findRevision(
  checkout: Checkout,
  pull: Origin,
  head: string,
): Promise<Revision | RevisionProblem> {
  const present = await presentCommits(checkout, [head, pull.base_sha ?? '']);
  if (!present.has(head)) return 'commit-gone';
  const recorded = pull.base_sha && present.has(pull.base_sha) ? pull.base_sha : undefined;
  const tip = recorded ?? (await branchTip(checkout, pull));
  const base = tip && (await branchPoint(checkout.git, pull, head, tip));
  if (!base) return 'base-unknown';
  const absentFiles = await findAbsentFiles(checkout, pull.repo, base, head);
  if (!absentFiles) return 'files-missing';
  const args = ['rev-list', '--no-walk=unsorted', '--format=%T %ct', base, head];
  const [, [, baseTime] = [], , [headTree = ''] = []] = linesOf(await checkout.git.run(args)).map(
    (line) => line.split(' '),
  );
  return { base, head, headTree, baseTime: Number(baseTime), absentFiles };
}

/** For a PR whose base commit was not recorded, or is gone. */
async function branchTip({ git, remotes }: Checkout, pull: Origin): Promise<string | undefined> {
  const remote = `refs/remotes/${remoteFor(remotes, pull.repo)?.name}`;
  const names = pull.base_ref
    ? [`${remote}/${pull.base_ref}`, `refs/heads/${pull.base_ref}`]
    : [`${remote}/HEAD`, 'HEAD'];
  for (const name of names) {
    const tip = await git.ask(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
    if (tip) return tip;
  }
  return undefined;
}

async function branchPoint(git: Git, pull: Origin, head: string, tip: string) {
  const shared = await git.ask(['merge-base', head, tip]);
  const isOwn = shared === head || pull.commits.some(({ sha }) => sha === shared);
  if (!isOwn) return shared;

  // The tip holds the PR already, so look at the branch as it was before the merge.
  const since = `${shared}..${tip}`;
  const later = new Set(linesOf(await git.ask(['rev-list', '--ancestry-path', since])));
  const mainLine = linesOf(await git.ask(['rev-list', '--first-parent', since]));
  const merge = mainLine.findLast((commit) => later.has(commit));
  const beforeMerge = merge ? await git.ask(['merge-base', head, `${merge}^`]) : shared;
  if (beforeMerge !== shared) return beforeMerge;

  // It was fast-forwarded, and only the PR's own list says where it began.
  const [first] = pull.commits;
  const isListed = pull.commits.some(({ sha }) => sha === shared);
  return first && isListed
    ? git.ask(['merge-base', '--end-of-options', head, `${first.sha}^`])
    : null;
}

/** Undefined if too much is missing for a fair review. */
async function findAbsentFiles(checkout: Checkout, repo: string, base: string, head: string) {
  const { git } = checkout;
  async function missingObjects(): Promise<string[]> {
    const args = ['rev-list', '--objects', '--no-walk', '--quiet', '--missing=print', base, head];
    return linesOf(await git.run(args)).map((line) => line.slice(1));
  }
  const wanted = await missingObjects();
  if (wanted.length === 0) return [];
  await checkout.fetch(repo, wanted, 'files');
  const missing = new Set(await missingObjects());

  const changes = await git.ask(['diff-tree', '-r', '--no-renames', base, head]);
  const tree = await git.ask(['ls-tree', '-r', '-z', '--full-tree', head]);
  if (changes === null || tree === null) return undefined;
  if (changes.split(/\s/).some((word) => missing.has(word))) return undefined;
  // An entry is `MODE blob ID<tab>PATH`.
  const entries = tree.split('\0');
  const absent = entries.filter((entry) => missing.has(entry.split(/\s/)[2] ?? ''));
  if (absent.length > entries.length * MOST_ABSENT_SHARE) return undefined;
  return absent.map((entry) => entry.slice(entry.indexOf('\t') + 1));
}
