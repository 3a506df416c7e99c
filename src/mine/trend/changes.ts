import { twoShareTest } from '../../util/statistics/comparisons.js';
import { clusteredShare, meanCount } from '../../util/statistics/intervals.js';
import { compareText } from '../../util/text.js';
import { countFindings } from '../bots/bot-findings.js';
import { pullsByBot } from '../bots/bots.js';
import { type AuditDigest, type BotFindings, type BotOnPull, missesOf } from '../digest.js';
import type { BotChange, ChangeMeasure } from '../figures/trend.js';
import type { DatedChange } from '../input.js';
import { countWhere } from '../tally.js';
import { caveatsBetween } from './caveats.js';
import { FEWEST_PULLS, type TestedChange, testChange } from './rate-change.js';

export interface TestedBotChange extends Omit<BotChange, ChangeMeasure> {
  measures: Record<ChangeMeasure, TestedChange>;
}

/** Each bot before and after each change. Neither side reaches past another change to that bot. */
export function testBotChanges(digests: AuditDigest[], changes: DatedChange[]): TestedBotChange[] {
  if (changes.length === 0) return [];
  return pullsByBot(digests)
    .flatMap(([id, botPulls]) => {
      const reviews = botPulls.filter(({ bot }) => bot.state === 'reviewed');
      const own = changes.filter(({ agent }) => (agent ?? id) === id);
      const days = [...new Set(own.map(({ date }) => date))].sort();
      return days.map((day, at) => {
        const notes = own.flatMap(({ date, note }) => (date === day && note ? note : []));
        const before = reviews.filter((one) => isReviewedIn(one, days[at - 1], day));
        const after = reviews.filter((one) => isReviewedIn(one, day, days[at + 1]));
        const spanning = countWhere(reviews, (one) => {
          const [first, last] = reviewSpan(one);
          return first < day && last >= day;
        });
        return {
          bot: id,
          changed_on: day,
          note: notes.join('; ') || null,
          prs_spanning: spanning,
          caveats: caveatsBetween(digestsOf(before), digestsOf(after)).filter(
            (caveat) => caveat !== 'bot-mix',
          ),
          measures: compare(before, after),
        };
      });
    })
    .sort((a, b) => compareText(b.changed_on, a.changed_on));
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

/** A PR that the bot reviewed on both sides of a day is on neither. */
function isReviewedIn(review: BotOnPull, since: string | undefined, until: string | undefined) {
  const [first, last] = reviewSpan(review);
  return first >= (since ?? '') && (until === undefined || last < until);
}

/** Where a review's time is lost, the PR's closing stands in for it. */
function reviewSpan({ digest, bot }: BotOnPull): [first: string, last: string] {
  const times = digest.facts?.reviews[bot.id];
  const last = times?.last ?? digest.closed_at ?? '';
  return [times?.first ?? last, last];
}

function digestsOf(reviews: BotOnPull[]): AuditDigest[] {
  return reviews.map(({ digest }) => digest);
}
