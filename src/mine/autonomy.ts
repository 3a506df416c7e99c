import { groupBy } from '../util/collections.js';
import { lowerBound, share, upperBound } from '../util/statistics/intervals.js';
import { compareText } from '../util/text.js';
import { type AuditDigest, type FindingDigest, foldersOf, gapsOf, isConclusive } from './digest.js';
import { countPulls, examplesOf, type FindingOnPull, linkTo } from './evidence.js';
import type { Autonomy, PathFigures } from './figures/gaps.js';
import { countWhere } from './tally.js';

interface Folder {
  repo: string;
  path: string;
  digests: AuditDigest[];
  serious: FindingOnPull[];
}

interface FolderRow extends Folder {
  /** How many clean PRs it lacks to be under the target. Negative if it has some to spare. */
  short: number;
  /** The share of PRs with a serious gap is at least this. */
  floor: number;
}

const TARGET = 0.05;
/** Fewer PRs get no advice, and a subfolder with fewer gets no row. */
const FEWEST_PULLS = 10;
const MOST_PATHS = 100;
const MOST_PULLS = 500;
const PATH_EXAMPLES = 3;

/** Where human review might relax. `compared` are the PRs that a person and a bot both reviewed. */
export function mineAutonomy(compared: AuditDigest[]): Autonomy {
  const conclusive = compared.filter(isConclusive);
  const covered = conclusive.filter((digest) => gapsOf(digest).length === 0);
  // A PR with comments missing shows neither that a path is clean nor that it is not.
  const whole = compared.filter(({ partial }) => !partial);
  const needed = new Map<number, number>();
  const rows = foldersIn(whole).map((folder) => {
    const [hits, of] = [countPulls(folder.serious), folder.digests.length];
    const total = needed.get(hits) ?? pullsNeeded(hits);
    needed.set(hits, total);
    const floor = hits > 0 && of >= FEWEST_PULLS ? lowerBound(hits, of) : 0;
    return { ...folder, short: total - of, floor };
  });
  const list = (some: FolderRow[]) => ({
    total: some.length,
    items: some.slice(0, MOST_PATHS).map(describe),
  });
  return {
    target: TARGET,
    full_coverage: share(covered.length, conclusive.length),
    full_coverage_prs: {
      total: covered.length,
      items: covered.slice(0, MOST_PULLS).map((one) => ({ ...linkTo(one), partial: one.partial })),
    },
    partial_left_out: compared.length - whole.length,
    paths: list(rows.filter(({ floor }) => floor <= TARGET).sort((a, b) => a.short - b.short)),
    keep_review: list(rows.filter(({ floor }) => floor > TARGET).sort((a, b) => b.floor - a.floor)),
  };
}

/** People seldom state a severity, so a defect counts unless it was called minor. */
function isSerious({ severity, area }: FindingDigest): boolean {
  if (severity === 'critical' || severity === 'high') return true;
  if (severity === 'low' || severity === 'info') return false;
  return area === 'correctness' || area === 'security';
}

/** The folders of a PR that its serious gaps count against. */
export function seriousFolders(digest: AuditDigest): string[] {
  const serious = gapsOf(digest).filter(isSerious);
  return digest.folders.filter((path) => serious.some((gap) => mayBeIn(gap, path)));
}

/** A gap that names no file could be about any of them. */
function mayBeIn(gap: FindingDigest, folder: string): boolean {
  return gap.path === null || foldersOf(gap.path).includes(folder);
}

function foldersIn(compared: AuditDigest[]): Folder[] {
  return [...groupBy(compared, ({ repo }) => repo)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([repo, digests]) => {
      const folders = new Map<string, Folder>();
      for (const digest of digests) addPull(folders, repo, digest);
      return [...folders.values()]
        .filter((folder) => deservesRow(folder, folders))
        .sort((a, b) => compareText(a.path, b.path));
    });
}

function addPull(folders: Map<string, Folder>, repo: string, digest: AuditDigest): void {
  const serious = gapsOf(digest).filter(isSerious);
  for (const path of digest.folders) {
    const here = serious.filter((gap) => mayBeIn(gap, path));
    const folder = folders.get(path) ?? { repo, path, digests: [], serious: [] };
    folders.set(path, folder);
    folder.digests.push(digest);
    for (const finding of here) folder.serious.push({ digest, finding });
  }
}

/** A subfolder needs enough PRs, and must not merely repeat its parent's row. */
function deservesRow({ path, digests, serious }: Folder, folders: Map<string, Folder>): boolean {
  const [top = path] = foldersOf(path);
  const parent = top === path ? undefined : folders.get(top);
  if (!parent) return true;
  const repeats =
    parent.digests.length === digests.length && parent.serious.length === serious.length;
  return digests.length >= FEWEST_PULLS && !repeats;
}

function describe({ repo, path, digests, serious, short, floor }: FolderRow): PathFigures {
  const [hits, of] = [countPulls(serious), digests.length];
  const otherwise = short <= 0 ? 'candidate' : 'too-few-to-tell';
  return {
    repo,
    path,
    serious: share(hits, of),
    upper_bound: upperBound(hits, of),
    silent_approvals: countWhere(digests, (digest) => !isConclusive(digest)),
    clean_prs_needed: Math.max(0, short),
    advice: floor > TARGET ? 'keep-review' : otherwise,
    examples: examplesOf(serious, PATH_EXAMPLES),
  };
}

/** The fewest PRs among which `hits` with a serious gap are under the target. */
function pullsNeeded(hits: number): number {
  // A binary search. A hundred PRs for each hit are always enough.
  let [tooFew, enough] = [hits, 100 * (hits + 1)];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (upperBound(hits, middle) < TARGET) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
