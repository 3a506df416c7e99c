import { SEVERITIES } from '../../model/finding.js';
import { sum } from '../../util/collections.js';
import { clusteredShare, meanCount, medianOf, type Rate } from '../../util/statistics/intervals.js';
import type { Period } from '../../workspace/period.js';
import { type BotFindings, type BotOnPull, compareCatches, missesOf } from '../digest.js';
import { EXAMPLES, examplesOf } from '../examples.js';
import type { BotFigures, Scorecard } from '../figures/bots.js';
import type { Quote } from '../figures/common.js';
import type { MineInput } from '../input.js';
import { countWhere } from '../tally.js';
import { countFindings, receptionShares, shareOfFindings } from './bot-findings.js';

/** What one bot did on the PRs that it reviewed. It needs no other bot to make sense. */
export function mineScorecard(reviews: BotOnPull[]): Scorecard {
  const byPull = reviews.map(({ bot }) => bot.findings);
  const misses = reviews
    .filter(({ bot }) => bot.compared)
    .flatMap((review) => missesOf(review).map((finding) => ({ digest: review.digest, finding })));
  const ofSeverity = (wanted: string) =>
    byPull.map((findings) => findings.filter(({ severity }) => severity === wanted));
  return {
    findings_per_pr: meanCount(byPull.map((findings) => countFindings(findings))),
    ...receptionShares(byPull),
    by_severity: SEVERITIES.map((severity) => ({
      severity,
      ...receptionShares(ofSeverity(severity)),
    })).filter(({ accepted }) => accepted.of > 0),
    lines_changed: shareOfFindings(
      byPull,
      ({ lines_changed, reception }) => lines_changed === true && reception !== 'rejected',
      ({ lines_changed }) => lines_changed !== null,
    ),
    lines_changed_for_people: linesChangedForPeople(reviews),
    best_catches: bestCatches(reviews),
    serious_misses: examplesOf(misses.filter(({ finding }) => finding.serious)),
    other_misses: examplesOf(misses.filter(({ finding }) => !finding.serious)),
    minutes_after_push: medianOf(reviews.flatMap(typicalWait)),
    under_person_login: countFindings(byPull.flat(), ({ pasted }) => pasted !== null),
  };
}

/** At most one of each PR. */
export function bestCatches(reviews: BotOnPull[]): Quote[] {
  return reviews
    .flatMap(({ digest, bot }) => (bot.best ? { pr: digest.pr, ...bot.best } : []))
    .sort(compareCatches)
    .slice(0, EXAMPLES)
    .map(({ pr, url, text }) => ({ pr, url, text }));
}

/** Nothing, unless the configuration gives the bot's price. */
export function mineCost(
  id: string,
  reviews: BotOnPull[],
  { costs, scope, counts, ungathered, digests, writtenAt }: MineInput,
): Pick<BotFigures, 'cost' | 'cost_per_useful_finding'> {
  const monthly = costs?.get(id);
  if (monthly === undefined) return {};
  const { since, until } = scope.period;
  const months = monthsIn({ since, until: until < writtenAt ? until : writtenAt });
  // The price is for every PR, so what a sample shows is scaled up to all of them.
  const closed = counts.closed + ungathered;
  const scale = digests.length > 0 ? Math.max(1, closed / digests.length) : 1;
  const perPull = (...receptions: BotFindings['reception'][]) =>
    meanCount(
      reviews.map(({ bot }) =>
        countFindings(bot.findings, (one) => receptions.includes(one.reception) && !one.pasted),
      ),
    );
  const priceAt = (rate: number | null) =>
    rate ? (monthly * months) / (rate * reviews.length * scale) : null;
  const useful = perPull('accepted');
  return {
    cost_per_useful_finding: priceAt(useful.value),
    cost: {
      monthly,
      months,
      total: monthly * months,
      useful_per_pr: useful,
      scale,
      low: priceAt(useful.high),
      high: priceAt(useful.low),
      counting_changed: priceAt(perPull('accepted', 'changed').value),
    },
  };
}

function linesChangedForPeople(reviews: BotOnPull[]): Rate {
  return clusteredShare(
    reviews.map(({ digest: { findings } }) => ({
      hits: countWhere(findings, ({ lines_changed }) => lines_changed === true),
      size: countWhere(findings, ({ lines_changed }) => lines_changed !== null),
    })),
  );
}

/** One number for each PR, so that a PR with thirty pushes counts once. */
function typicalWait({ digest, bot }: BotOnPull): number[] {
  if (bot.under_person_login) return [];
  const { value } = medianOf(digest.facts?.reviews[bot.id]?.waits ?? []);
  return value === null ? [] : [value];
}

/** By the calendar, so that all of February costs one month's price, as all of March does. */
function monthsIn({ since, until }: Period): number {
  const [start, end] = [new Date(since), new Date(until)];
  const monthAt = (index: number) => Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + index);
  const parts: number[] = [];
  for (let index = 0; monthAt(index) < end.getTime(); index += 1) {
    const [from, to] = [monthAt(index), monthAt(index + 1)];
    parts.push((Math.min(to, end.getTime()) - Math.max(from, start.getTime())) / (to - from));
  }
  return Math.max(0, sum(parts));
}
