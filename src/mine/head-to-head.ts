import { agentName } from '../classify/speakers/roster.js';
import { groupBy, sum } from '../util/collections.js';
import { pairedTest, significantAmong } from '../util/statistics/comparisons.js';
import { countFindings } from './bot-findings.js';
import { catchesOf, overlapOf, type Visit } from './bots.js';
import { type AuditDigest, type BotDigest, isActedOn, reviewersOf } from './digest.js';
import type { HeadToHead } from './figures/bots.js';
import { countWhere } from './tally.js';

/** A bot on a PR that its rival reviewed too. */
interface Meeting extends Visit {
  rival: BotDigest;
}

const ALPHA = 0.05;

/** Each pair of bots on the PRs that both reviewed, the pair that met most often first. */
export function mineHeadToHead(digests: AuditDigest[]): HeadToHead[] {
  const byPair = groupBy(digests.flatMap(meetingsOn), ({ bot, rival }) => `${bot.id} ${rival.id}`);
  const pairs = [...byPair.values()]
    .sort((a, b) => b.length - a.length)
    .map((meetings) => {
      const compared = meetings.filter(bothCompared);
      const leads = compared.map((one) => catchesOf(one).length - catchesOf(turned(one)).length);
      return { meetings, compared, lead: sum(leads), test: pairedTest(leads) };
    });
  const isSignificant = significantAmong(
    pairs.map(({ test }) => test),
    ALPHA,
  );
  return pairs.map(({ meetings, compared, lead, test }) => {
    const [first, second] = [sideOf(meetings), sideOf(meetings.map(turned))];
    const leader = lead > 0 ? first : second;
    return {
      prs: meetings.length,
      compared: compared.length,
      sides: [first, second],
      ahead: isSignificant(test) ? leader.id : null,
    };
  });
}

function meetingsOn(digest: AuditDigest): Meeting[] {
  const bots = reviewersOf(digest);
  return bots.flatMap((bot, at) => bots.slice(at + 1).map((rival) => ({ digest, bot, rival })));
}

function turned({ digest, bot, rival }: Meeting): Meeting {
  return { digest, bot: rival, rival: bot };
}

function bothCompared({ bot, rival }: Meeting): boolean {
  return bot.compared && rival.compared;
}

function sideOf(meetings: Meeting[]): HeadToHead['sides'][number] {
  const { bot, rival } = meetings[0] as Meeting;
  const findings = meetings.flatMap((meeting) => meeting.bot.findings);
  const unique = findings.filter(({ shared_with }) => !shared_with.includes(rival.id));
  const compared = meetings.filter(bothCompared);
  return {
    id: bot.id,
    name: agentName(bot.id),
    findings: countFindings(findings),
    shared: countFindings(findings) - countFindings(unique),
    unique: countFindings(unique),
    unique_acted_on: countFindings(unique, ({ fate }) => isActedOn(fate)),
    catches: overlapOf(compared),
    unique_catches: countWhere(
      compared.flatMap(catchesOf),
      ({ by_agent }) => by_agent[rival.id] !== 'matched',
    ),
  };
}
