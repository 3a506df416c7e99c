import { groupBy, unique } from '../../util/collections.js';
import { lowerBound, share, upperBound } from '../../util/statistics/intervals.js';
import { compareText } from '../../util/text.js';
import { isInPeriod } from '../../workspace/period.js';
import {
  type AuditDigest,
  type FindingDigest,
  foldersOf,
  gapsOf,
  isCompared,
  isConclusive,
  isSerious,
} from '../digest.js';
import { countPulls, examplesOf, gapsWithPulls, linkTo } from '../examples.js';
import type { Autonomy, PathFigures, RiskFigures } from '../figures/gaps.js';
import type { MineInput } from '../input.js';
import {
  FILE_KINDS,
  type FileKind,
  fileKindOf,
  PULL_SIZES,
  sizeGroupOf,
} from '../pulls/pull-kinds.js';
import { cap, countWhere } from '../tally.js';

/** Whether a gap counts against a group of PRs, such as those that touch one folder. */
type CountsAgainst = (gap: FindingDigest) => boolean;

const DEFAULT_RISK = 0.05;
/** A subfolder with fewer PRs gets no row. */
const FEWEST_PULLS = 10;
/** One PR with a serious gap can happen anywhere. */
const FEWEST_TO_KEEP_REVIEW = 2;
const MOST_PATHS = 100;
const MOST_PULLS = 500;
const PATH_EXAMPLES = 3;

/** Where human review might relax: by folder, by the size of a PR, and by kind of file. */
export function mineAutonomy(input: MineInput): Autonomy {
  const { digests, history, scope, risk: target = DEFAULT_RISK } = input;
  const compared = digests.filter(isCompared);
  const conclusive = compared.filter(isConclusive);
  const covered = conclusive.filter((digest) => gapsOf(digest).length === 0);
  const evidence = digests.filter((digest) => isWhole(digest) || digest.reverted_by);
  const paths = pathsIn(evidence, target);
  const groupOf = (has: (digest: AuditDigest) => boolean, counts: CountsAgainst = () => true) =>
    riskOf(evidence.filter(has), counts, target);
  return {
    target,
    full_coverage: share(covered.length, conclusive.length),
    full_coverage_prs: cap(
      covered.map((one) => ({ ...linkTo(one), partial: one.partial })),
      MOST_PULLS,
    ),
    partial_left_out: countWhere(compared, ({ partial }) => partial),
    paths: cap(
      paths.filter(({ advice }) => advice !== 'keep-review').sort(nearestFirst),
      MOST_PATHS,
    ),
    keep_review: cap(
      paths
        .filter(({ advice }) => advice === 'keep-review')
        .sort((a, b) => floorOf(b) - floorOf(a)),
      MOST_PATHS,
    ),
    by_size: PULL_SIZES.map((size) => ({
      size,
      ...groupOf(({ facts }) => sizeGroupOf(facts?.lines) === size),
    })).filter(hasPulls),
    by_file_kind: FILE_KINDS.map((kind) => ({
      kind,
      ...groupOf(
        ({ file_kinds }) => file_kinds.includes(kind),
        (gap) => mayBeOfKind(gap, kind),
      ),
    })).filter(hasPulls),
    prs_needed: pullsNeeded(0, target),
    unrated_gaps: countWhere(
      evidence.flatMap(gapsOf),
      (gap) => gap.serious_is_guess && !gap.serious,
    ),
    // A sample would hide most of them, so the list is of all the period's PRs.
    reverted: cap(
      (history?.reverts ?? [])
        .filter(({ closed_at }) => isInPeriod(closed_at, scope.period))
        .map(({ pr, url, title, by }) => ({ pr, url, title, by })),
      MOST_PULLS,
    ),
  };
}

/** The folders of a PR that its serious gaps count against. */
export function seriousFolders(digest: AuditDigest): string[] {
  const serious = gapsOf(digest).filter(isSerious);
  return digest.folders.filter((path) => serious.some((gap) => mayBeIn(gap, path)));
}

/** The kinds of file that they count against. */
export function seriousKinds(digest: AuditDigest): FileKind[] {
  const serious = gapsOf(digest).filter(isSerious);
  return digest.file_kinds.filter((kind) => serious.some((gap) => mayBeOfKind(gap, kind)));
}

/** A PR with comments missing shows neither that a path is clean nor that it is not. */
function isWhole(digest: AuditDigest): boolean {
  return isCompared(digest) && !digest.partial;
}

/** A gap that names no file could be about any of them. */
function mayBeIn(gap: FindingDigest, folder: string): boolean {
  return gap.path === null || foldersOf(gap.path).includes(folder);
}

function mayBeOfKind({ path }: FindingDigest, kind: FileKind): boolean {
  return path === null || fileKindOf(path) === kind;
}

function pathsIn(digests: AuditDigest[], target: number): PathFigures[] {
  const touches = digests.flatMap((digest) => digest.folders.map((path) => ({ digest, path })));
  return [...groupBy(touches, ({ digest }) => digest.repo)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([repo, own]) => {
      const rows = [...groupBy(own, ({ path }) => path)]
        .filter(([path, { length }]) => topOf(path) === path || length >= FEWEST_PULLS)
        .sort(([a], [b]) => compareText(a, b))
        .map(([path, some]) => {
          const pulls = some.map(({ digest }) => digest);
          return { repo, path, ...riskOf(pulls, (gap) => mayBeIn(gap, path), target) };
        });
      return rows.filter((row) => !repeatsParent(row, rows));
    });
}

function topOf(path: string): string {
  return foldersOf(path)[0] ?? path;
}

function repeatsParent(row: PathFigures, rows: PathFigures[]): boolean {
  const parent = rows.find((other) => other !== row && other.path === topOf(row.path));
  const countsOf = ({ serious, against }: PathFigures) =>
    `${serious.count} ${serious.of} ${against?.count} ${against?.of}`;
  return parent !== undefined && countsOf(parent) === countsOf(row);
}

/**
 * Review is kept on the evidence of serious gaps, and relaxed only if the doubtful evidence allows
 * it too: gaps that only the local judge called minor, and PRs that were reverted.
 */
function riskOf(digests: AuditDigest[], counts: CountsAgainst, target: number): RiskFigures {
  const whole = digests.filter(isWhole);
  const gaps = gapsWithPulls(whole).filter(({ finding }) => counts(finding));
  const serious = gaps.filter(({ finding }) => finding.serious);
  const against = unique([
    ...gaps.flatMap(({ digest, finding }) =>
      finding.serious || finding.serious_is_guess ? digest : [],
    ),
    ...digests.filter(({ reverted_by }) => reverted_by),
  ]).length;
  const hits = countPulls(serious);
  const needed = Math.max(0, pullsNeeded(against, target) - digests.length);
  const isOver = hits >= FEWEST_TO_KEEP_REVIEW && lowerBound(hits, whole.length) > target;
  const otherwise = needed === 0 ? 'candidate' : 'too-few-to-tell';
  return {
    serious: share(hits, whole.length),
    upper_bound: upperBound(hits, whole.length),
    silent_approvals: countWhere(whole, (digest) => !isConclusive(digest)),
    clean_prs_needed: needed,
    advice: isOver ? 'keep-review' : otherwise,
    examples: examplesOf(serious, PATH_EXAMPLES),
    against: {
      count: against,
      of: digests.length,
      upper_bound: upperBound(against, digests.length),
    },
    reverted: digests.flatMap(revertOf).slice(0, PATH_EXAMPLES),
  };
}

function revertOf(digest: AuditDigest) {
  return digest.reverted_by ? [{ ...linkTo(digest), by: digest.reverted_by }] : [];
}

function hasPulls({ against }: RiskFigures): boolean {
  return Boolean(against?.of);
}

function nearestFirst(a: RiskFigures, b: RiskFigures): number {
  const boundOf = ({ against }: RiskFigures) => against?.upper_bound ?? 1;
  return a.clean_prs_needed - b.clean_prs_needed || boundOf(a) - boundOf(b);
}

/** The share of PRs with a serious gap is at least this. */
function floorOf({ serious }: RiskFigures): number {
  return lowerBound(serious.count, serious.of);
}

/** The fewest PRs among which `hits` with a serious gap are under the target. */
function pullsNeeded(hits: number, target: number): number {
  // A binary search. At a target of 5%, a hundred PRs for each hit are always enough.
  let [tooFew, enough] = [hits, Math.ceil((5 * (hits + 1)) / target)];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (upperBound(hits, middle) < target) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
