import { groupBy, sum } from '../util/collections.js';
import type { ReplayCase } from './cases.js';
import { type JudgedRun, mean, meansByPull, type Trial } from './score.js';

export type ReplayVerdict = 'better' | 'worse' | 'no-change' | 'too-few-to-tell';

const VERDICTS = {
  'one-arm': 'too-few-to-tell',
  'raises-more': 'better',
  'raises-less': 'worse',
  'loses-catches': 'worse',
  noise: 'worse',
  'doubtful-noise': 'too-few-to-tell',
  'few-prs': 'too-few-to-tell',
  'could-be-chance': 'too-few-to-tell',
  alike: 'no-change',
} as const satisfies Record<string, ReplayVerdict>;

export interface Decision {
  verdict: ReplayVerdict;
  reason: keyof typeof VERDICTS;
  /** Of the PRs with a miss or a catch: how many there are, and where the candidate did better and worse. */
  prs: { tested: number; ahead: number; behind: number };
  /** The paired test's two-sided p-value. */
  p: number;
}

/** For one PR: how many more times the candidate raised its cases than the control, out of how many. */
interface PullDifference {
  gain: number;
  chances: number;
}

const ALPHA = 0.05;
/** With fewer, even a gain on every PR is above `ALPHA`. */
export const FEWEST_PRS = 6;
/** The arms are alike if they differ by less than this share of the cases, with two standard errors added. */
const ALIKE = 0.25;
/** The stray findings that a change may add to a PR: this many, or this share of the control's. */
const NOISE_ALLOWED = { count: 2, share: 0.5 };
/** An arm flags every line if it does so in more than this share of its runs. */
const EVERY_LINE_SHARE = 2 / 3;

/** The PR is the unit, because its cases, and the repeats of each, tend to move together. */
export function decide(trials: Trial[], hasControl: boolean): Decision {
  const differences = hasControl ? differencesByPull(trials, ({ kind }) => kind !== 'clean') : [];
  const gains = differences.map(({ gain }) => gain);
  const prs = {
    tested: gains.length,
    ahead: gains.filter((gain) => gain > 0).length,
    behind: gains.filter((gain) => gain < 0).length,
  };
  const reason = hasControl ? reasonFor(trials, differences) : 'one-arm';
  return { verdict: VERDICTS[reason], reason, prs, p: signFlipTest(gains) };
}

/**
 * The exact two-sided paired permutation test, for whole numbers: the chance of a total this far
 * from zero if each difference were as likely to have had the other sign.
 */
export function signFlipTest(differences: number[]): number {
  let chances = new Map([[0, 1]]);
  for (const difference of differences.filter((each) => each !== 0)) {
    const next = new Map<number, number>();
    for (const [total, chance] of chances) {
      for (const moved of [total + difference, total - difference]) {
        next.set(moved, (next.get(moved) ?? 0) + chance / 2);
      }
    }
    chances = next;
  }
  const observed = Math.abs(sum(differences));
  const asFar = [...chances].filter(([total]) => Math.abs(total) >= observed);
  return Math.min(1, sum(asFar.map(([, chance]) => chance)));
}

function reasonFor(trials: Trial[], differences: PullDifference[]): Decision['reason'] {
  const overall = direction(differences.map(({ gain }) => gain));
  const catches = differencesByPull(trials, ({ kind }) => kind === 'catch');
  if (overall < 0) return 'raises-less';
  if (direction(catches.map(({ gain }) => gain)) < 0) return 'loses-catches';
  const noise = noiseOf(trials);
  if (noise) return noise;
  if (overall > 0) return 'raises-more';
  if (differences.length < FEWEST_PRS) return 'few-prs';
  return areAlike(differences) ? 'alike' : 'could-be-chance';
}

/** 1 or -1 if the differences lean one way by more than chance, else 0. */
function direction(differences: number[]): number {
  return signFlipTest(differences) <= ALPHA ? Math.sign(sum(differences)) : 0;
}

function differencesByPull(
  trials: Trial[],
  counts: (each: ReplayCase) => boolean,
): PullDifference[] {
  const times = (runs: JudgedRun[], id: string): number =>
    runs.filter(({ raised }) => raised.has(id)).length;
  const byCase = trials.flatMap(({ pr, cases, control, candidate }) =>
    cases.filter(counts).map(({ id }) => ({
      pr,
      gain: times(candidate, id) - times(control, id),
      chances: candidate.length,
    })),
  );
  return [...groupBy(byCase, ({ pr }) => pr).values()].map((own) => ({
    gain: sum(own.map(({ gain }) => gain)),
    chances: sum(own.map(({ chances }) => chances)),
  }));
}

function areAlike(differences: PullDifference[]): boolean {
  const total = sum(differences.map(({ chances }) => chances));
  const share = sum(differences.map(({ gain }) => gain)) / total;
  const spread = sum(differences.map(({ gain, chances }) => (gain - share * chances) ** 2));
  return Math.abs(share) + (2 * Math.sqrt(spread)) / total <= ALIKE;
}

/** Whether the candidate says so much more that whatever it gained does not count. */
function noiseOf(trials: Trial[]): 'noise' | 'doubtful-noise' | undefined {
  const before = meansByPull(trials, 'control', strayFindings);
  const after = meansByPull(trials, 'candidate', strayFindings);
  const allowed = Math.max(NOISE_ALLOWED.count, mean(before) * NOISE_ALLOWED.share);
  // On diffs of a few lines, even a comment on every line stays within the allowance.
  const isBlanket =
    flagsEveryLine(trials.flatMap(({ candidate }) => candidate)) &&
    (mean(after) >= NOISE_ALLOWED.count ||
      !flagsEveryLine(trials.flatMap(({ control }) => control)));
  if (!(isBlanket || mean(after) - mean(before) > allowed)) return undefined;
  const signs = after.map((strays, at) => Math.sign(strays - (before[at] ?? 0)));
  return direction(signs) > 0 ? 'noise' : 'doubtful-noise';
}

/** The findings that raised no case. Some may be right: nobody has checked them. */
function strayFindings({ findings, raised }: JudgedRun): number {
  return findings - new Set(raised.values()).size;
}

function flagsEveryLine(runs: JudgedRun[]): boolean {
  // Where every added line held a case, to flag them all was right.
  const telling = runs.filter((run) => run.addedLines > run.raised.size || strayFindings(run) > 0);
  const flagged = telling.filter(({ findings, addedLines }) => findings >= addedLines);
  return flagged.length > telling.length * EVERY_LINE_SHARE;
}
