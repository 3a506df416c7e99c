import { agentName } from '../../classify/speakers/roster.js';
import { groupBy, sum } from '../../util/collections.js';
import { pairedTest, significantAmong } from '../../util/statistics/comparisons.js';
import {
  type AuditDigest,
  type BotDigest,
  type BotOnPull,
  isActedOn,
  reviewersOf,
} from '../digest.js';
import type { HeadToHead } from '../figures/bots.js';
import { countWhere } from '../tally.js';
import { countFindings } from './bot-findings.js';
import { catchesOf, overlapOf } from './bots.js';

/** A bot on a PR that its rival reviewed too. */
interface SharedReview extends BotOnPull {
  rival: BotDigest;
}

const ALPHA = 0.05;

/** Each pair of bots on the PRs that both reviewed, the pair that met most often first. */
export function mineHeadToHead(digests: AuditDigest[]): HeadToHead[] {
  const byPair = groupBy(
    digests.flatMap(sharedReviewsOn),
    ({ bot, rival }) => `${bot.id} ${rival.id}`,
  );
  const pairs = [...byPair.values()]
    .sort((a, b) => b.length - a.length)
    .map((reviews) => {
      const compared = reviews.filter(bothCompared);
      const leads = compared.map((one) => catchesOf(one).length - catchesOf(swapped(one)).length);
      return { reviews, compared, lead: sum(leads), test: pairedTest(leads) };
    });
  const isSignificant = significantAmong(
    pairs.map(({ test }) => test),
    ALPHA,
  );
  return pairs.map(({ reviews, compared, lead, test }) => {
    const [first, second] = [sideOf(reviews), sideOf(reviews.map(swapped))];
    const leader = lead > 0 ? first : second;
    return {
      prs: reviews.length,
      compared: compared.length,
      sides: [first, second],
      ahead: isSignificant(test) ? leader.id : null,
    };
  });
}

function sharedReviewsOn(digest: AuditDigest): SharedReview[] {
  const bots = reviewersOf(digest);
  return bots.flatMap((bot, at) => bots.slice(at + 1).map((rival) => ({ digest, bot, rival })));
}

function swapped({ digest, bot, rival }: SharedReview): SharedReview {
  return { digest, bot: rival, rival: bot };
}

function bothCompared({ bot, rival }: SharedReview): boolean {
  return bot.compared && rival.compared;
}

function sideOf(reviews: SharedReview[]): HeadToHead['sides'][number] {
  const { bot, rival } = reviews[0] as SharedReview;
  const findings = reviews.flatMap((review) => review.bot.findings);
  const unique = findings.filter(({ shared_with }) => !shared_with.includes(rival.id));
  const compared = reviews.filter(bothCompared);
  return {
    id: bot.id,
    name: agentName(bot.id),
    findings: countFindings(findings),
    shared: countFindings(findings) - countFindings(unique),
    unique: countFindings(unique),
    unique_acted_on: countFindings(unique, ({ outcome }) => isActedOn(outcome)),
    catches: overlapOf(compared),
    unique_catches: countWhere(
      compared.flatMap(catchesOf),
      ({ by_agent }) => by_agent[rival.id] !== 'matched',
    ),
  };
}
