import { groupBy } from '../../util/collections.js';
import { twoShareTest } from '../../util/statistics/comparisons.js';
import { clusteredShare, meanCount } from '../../util/statistics/intervals.js';
import { compareText } from '../../util/text.js';
import type { Period } from '../../workspace/period.js';
import { countFindings } from '../bots/bot-findings.js';
import { pullsByBot } from '../bots/bots.js';
import { type AuditDigest, type BotFindings, type BotOnPull, missesOf } from '../digest.js';
import { type BotChange, CHANGE_MEASURES, type ChangeMeasure } from '../figures/trend.js';
import type { DatedChange } from '../input.js';
import { countWhere } from '../tally.js';
import { caveatsBetween } from './caveats.js';
import { confirmedBy, FEWEST_PULLS, type TestedChange, testChange } from './rate-change.js';

export interface TestedBotChange extends Omit<BotChange, ChangeMeasure> {
  measures: Record<ChangeMeasure, TestedChange>;
}

/**
 * Each bot before and after each change that falls within `span`, or was asked for. Neither side
 * reaches past another change to that bot.
 */
export function testBotChanges(
  digests: AuditDigest[],
  changes: DatedChange[],
  span: Period,
): TestedBotChange[] {
  if (changes.length === 0) return [];
  return pullsByBot(digests)
    .flatMap(([id, botPulls]) => {
      const reviews = botPulls.filter(({ bot }) => bot.state === 'reviewed');
      const own = changes.filter(({ agent }) => (agent ?? id) === id);
      const byDay = groupBy(own, ({ date }) => date);
      const days = [...byDay.keys()].sort();
      return days.flatMap((day, at) => {
        const onDay = byDay.get(day) ?? [];
        const isWanted = isInside(span, day) || onDay.some(({ isAskedFor }) => isAskedFor);
        if (!isWanted || reviews.length === 0) return [];
        return {
          bot: id,
          changed_on: day,
          from: days[at - 1] ?? null,
          until: days[at + 1] ?? null,
          note: onDay.flatMap(({ note }) => note ?? []).join('; ') || null,
          ...testDay(reviews, days[at - 1], day, days[at + 1]),
        };
      });
    })
    .sort((a, b) => compareText(b.changed_on, a.changed_on));
}

/** Whether a period has time on both sides of a day's start. */
export function isInside({ since, until }: Period, day: string): boolean {
  const start = `${day}T00:00:00Z`;
  return since < start && start < until;
}

/**
 * A PR that the bot reviewed on both sides of the day is in neither rate. But such PRs are the long
 * ones, with the most findings, so a bot would seem to improve by their absence alone. A difference
 * is therefore believed only if it also holds with every PR on the side of its last review.
 */
function testDay(
  reviews: BotOnPull[],
  previous: string | undefined,
  day: string,
  next: string | undefined,
): Pick<TestedBotChange, 'prs_spanning' | 'caveats' | 'measures'> {
  const endedIn = (since = '', until?: string) =>
    reviews.filter((one) => {
      const { last } = reviewTimes(one);
      return last >= since && (until === undefined || last < until);
    });
  const begunSince = (since: string, some: BotOnPull[]) =>
    some.filter((one) => reviewTimes(one).first >= since);
  const [endedBefore, endedAfter] = [endedIn(previous, day), endedIn(day, next)];
  const [before, after] = [begunSince(previous ?? '', endedBefore), begunSince(day, endedAfter)];
  const measures = compare(before, after);
  const withLongPulls = compare(endedBefore, endedAfter);
  for (const name of CHANGE_MEASURES) {
    measures[name] = confirmedBy(measures[name], withLongPulls[name]);
  }
  return {
    prs_spanning: countWhere(endedIn(day), (one) => reviewTimes(one).first < day),
    caveats: caveatsBetween(digestsOf(before), digestsOf(after)).filter(
      (caveat) => caveat !== 'bot-mix',
    ),
    measures,
  };
}

function compare(before: BotOnPull[], after: BotOnPull[]): TestedBotChange['measures'] {
  const perPull = (count: (review: BotOnPull) => number[]) => {
    const countsOf = (side: BotOnPull[]) => {
      const each = side.flatMap(count);
      return { each, rate: meanCount(each) };
    };
    return testChange(countsOf(before), countsOf(after));
  };
  const misses = (review: BotOnPull) => (review.bot.compared ? [missesOf(review)] : []);
  return {
    findings_per_pr: perPull(({ bot }) => [countFindings(bot.findings)]),
    accepted: testShare('accepted', before, after),
    rejected: testShare('rejected', before, after),
    gaps_per_pr: perPull((review) => misses(review).map(({ length }) => length)),
    serious_gaps_per_pr: perPull((review) =>
      misses(review).map((gaps) => countWhere(gaps, ({ serious }) => serious)),
    ),
  };
}

function testShare(wanted: BotFindings['reception'], ...sides: BotOnPull[][]): TestedChange {
  const [before = [], after = []] = sides.map((side) =>
    side
      .map(({ bot }) => ({
        hits: countFindings(bot.findings, ({ reception }) => reception === wanted),
        size: countFindings(bot.findings),
      }))
      .filter(({ size }) => size > 0),
  );
  const isEnough = Math.min(before.length, after.length) >= FEWEST_PULLS;
  return {
    before: clusteredShare(before),
    after: clusteredShare(after),
    test: isEnough ? twoShareTest(before, after) : twoShareTest([], []),
  };
}

/** Where a review's time is lost, the PR's closing stands in for it. */
export function reviewTimes({ digest, bot }: BotOnPull): { first: string; last: string } {
  const times = digest.facts?.reviews[bot.id];
  const last = times?.last ?? digest.closed_at ?? '';
  return { first: times?.first ?? last, last };
}

function digestsOf(reviews: BotOnPull[]): AuditDigest[] {
  return reviews.map(({ digest }) => digest);
}
