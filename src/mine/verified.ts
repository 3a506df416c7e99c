import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { groupBy, sum, unique } from '../util/collections.js';
import { clusteredShare, typicalClusterSize } from '../util/statistics/intervals.js';
import {
  type CorrectedMean,
  type Count,
  correctedMean,
} from '../util/statistics/prediction-powered.js';
import type { Verified, VerifiedRate } from './figures/verified.js';
import { countWhere } from './tally.js';
import {
  isSampled,
  type LabelledGap,
  type OwnLabels,
  unjudgedPulls,
  type VerifiablePull,
  type Verification,
} from './verification.js';

export const FEWEST_VERIFIED = 20;
/** A stretch of the sample counts only if it has this many judged PRs for each unjudged one. */
const JUDGED_PER_UNJUDGED = 4;

/** A kind of gap this common may fill a whole review. A rarer one takes a part, in proportion. */
const COMMON_SHARE = 0.15;

type CheckedPull = VerifiablePull & { better: OwnLabels };
type GapTest = (gap: LabelledGap) => boolean;

/** The PRs, by the part that they play in an estimate. */
interface Design {
  checked: CheckedPull[];
  /** They lie among the checked ones in their random order, and have no answer. */
  skipped: VerifiablePull[];
  rest: VerifiablePull[];
}

/** The local judge's figures, corrected by how the better judge differs from it on the sample. */
export function mineVerified(verification: Verification, taxonomy: Taxonomy): Verified {
  const { judge, models, percent, pulls, localDigests } = verification;
  const design = designOf(verification);
  const prs = design.checked.length;
  const gaps = estimate(design, () => true);
  const isTooFew = prs < FEWEST_VERIFIED;
  const enough = isTooFew ? FEWEST_VERIFIED : gaps && sizeToHalve(gaps, prs, pulls.length);
  const last = enough ? pulls[enough - 1] : undefined;
  return {
    judge,
    models,
    percent,
    prs,
    of: pulls.length,
    unjudged: unjudgedPulls(verification).length,
    too_few: isTooFew,
    agreement: clusteredShare(design.checked.map(agreementOn)),
    gaps_per_pr: rateOf(gaps),
    serious_gaps_per_pr: partRate(
      estimate(design, ({ serious }) => serious),
      gaps,
    ),
    topics: topicRates(design, taxonomy, gaps),
    more_prs_to_halve: enough && !isTooFew ? enough - prs : null,
    next_percent: last ? Math.floor(last.percentile) + 1 : null,
    trend_is_local: localDigests !== null,
  };
}

/**
 * Any first part of the random order is a sample, but the PRs that happen to have an answer are
 * not: someone may have picked them, or the long ones may have failed. So the sample ends where
 * answers thin out, as after a cap on calls, and later answers are left unused.
 */
function designOf({ pulls, percent }: Verification): Design {
  let [score, best, end] = [0, 0, 0];
  for (const [place, pull] of pulls.entries()) {
    if (!isSampled(pull, percent)) break;
    if (!pull.better) score -= JUDGED_PER_UNJUDGED;
    else if (pull.comments > 0) score += 1;
    if (score >= best) [best, end] = [score, place + 1];
  }
  const sample = pulls.slice(0, end);
  return {
    checked: sample.filter((pull): pull is CheckedPull => pull.better !== undefined),
    skipped: sample.filter(({ better }) => !better),
    rest: pulls.slice(end),
  };
}

/** Skipped PRs widen the interval to what it would be had they no gap at all, or very many. */
function estimate(
  { checked, skipped, rest }: Design,
  counts: GapTest,
  typicalSize?: number,
): CorrectedMean | null {
  const countOf = ({ gaps }: OwnLabels): Count => gaps && countWhere(gaps, counts);
  const predict = ({ local }: VerifiablePull): Count => countOf(local);
  const pairs = checked.map((pull) => ({ predicted: predict(pull), actual: countOf(pull.better) }));
  const all = [...checked, ...skipped, ...rest];
  const shareIn = (labels: OwnLabels[]): number => {
    const gaps = sum(labels.map((one) => one.gaps?.length ?? 0));
    return (sum(labels.map((one) => countOf(one) ?? 0)) + 1) / (gaps + 1);
  };
  const share = Math.max(
    shareIn(checked.map(({ better }) => better)),
    shareIn(all.map(({ local }) => local)),
  );
  const reach = Math.min(1, share / COMMON_SHARE);
  const wholes = all.map(({ comments }) => reach * comments);
  const bunching = { typicalSize, wholes };
  const mean = correctedMean(pairs, [...skipped, ...rest].map(predict), bunching);
  if (!mean || skipped.length === 0) return mean;

  const supposing = (actualOf: (pull: VerifiablePull) => number): CorrectedMean => {
    const supposed = skipped.map((pull) => ({ predicted: predict(pull), actual: actualOf(pull) }));
    return correctedMean([...pairs, ...supposed], rest.map(predict), bunching) ?? mean;
  };
  const most = (pull: VerifiablePull) => Math.max((predict(pull) ?? 0) + 1, share * pull.comments);
  return {
    ...mean,
    low: Math.min(mean.low, supposing(() => 0).low),
    high: Math.max(mean.high, supposing(most).high),
  };
}

function rateOf(mean: CorrectedMean | null): VerifiedRate {
  return { value: mean?.value ?? null, low: mean?.low ?? null, high: mean?.high ?? null };
}

/** Each rate is corrected with its own weight, so a part could otherwise come out above the whole. */
function partRate(part: CorrectedMean | null, all: CorrectedMean | null): VerifiedRate {
  if (!part || !all || part.value <= all.value) return rateOf(part);
  return { value: all.value, low: Math.min(part.low, all.low), high: part.high };
}

function topicRates(
  design: Design,
  { topics }: Taxonomy,
  all: CorrectedMean | null,
): Verified['topics'] {
  const { checked, skipped, rest } = design;
  const labels = [
    ...checked.map(({ better }) => better),
    ...[...checked, ...skipped, ...rest].map(({ local }) => local),
  ];
  const used = new Set(labels.flatMap(({ gaps }) => gaps ?? []).map(({ topic }) => topic));
  // One topic has too few gaps to show how many tend to come on one PR, so all topics are pooled.
  const typicalSize = typicalClusterSize(
    checked.flatMap(({ better }) =>
      [...groupBy(better.gaps ?? [], ({ topic }) => topic).values()].map(({ length }) => length),
    ),
  );
  return topics
    .filter(({ id }) => used.has(id))
    .map(({ id, title }) => ({
      id,
      title,
      ...partRate(
        estimate(design, ({ topic }) => topic === id, typicalSize),
        all,
      ),
    }))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
}

/** A comment with several points counts as a gap if any of them is one. */
function agreementOn({ comments, local, better }: CheckedPull) {
  const [first, second] = [local, better].map(
    ({ gaps, matched }) =>
      new Map([
        ...matched.map((url) => [url, 'matched'] as const),
        ...(gaps ?? []).map(({ url }) => [url, 'gap'] as const),
      ]),
  ) as [Map<string, string>, Map<string, string>];
  const urls = unique([...first.keys(), ...second.keys()]);
  return {
    hits: comments - countWhere(urls, (url) => first.get(url) !== second.get(url)),
    size: comments,
  };
}

/** The smallest sample that halves the interval. Null if even all of the PRs are too few for that. */
function sizeToHalve({ widthWith }: CorrectedMean, checked: number, all: number): number | null {
  const half = widthWith(checked) / 2;
  if (widthWith(all) > half) return null;
  let [tooFew, enough] = [checked, all];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (widthWith(middle) > half) tooFew = middle;
    else enough = middle;
  }
  return enough;
}
