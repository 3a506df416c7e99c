import { groupBy, sum } from '../../util/collections.js';
import { meanCount } from '../../util/statistics/intervals.js';
import { countFindings } from '../bots/bot-findings.js';
import { pullsByBot } from '../bots/bots.js';
import {
  type AuditDigest,
  type BotFindings,
  type BotOnPull,
  isCompared,
  missesOf,
} from '../digest.js';
import { type FindingOnPull, gapsWithPulls } from '../examples.js';
import type { Concentration } from '../figures/gaps.js';

type FigureName = Pick<Concentration, 'figure' | 'subject'>;

/** One finding in three is a third of them, and tells nothing. */
const SMALLEST_PART = 3;

/** The figures of which one PR, or one person's account, makes a third or more. */
export function mineConcentration(digests: AuditDigest[]): Concentration[] {
  const compared = digests.filter(isCompared);
  const gaps = gapsWithPulls(compared);
  const bots = pullsByBot(digests);
  const topics = [...groupBy(gaps, ({ finding }) => finding.topic)];
  return [
    ...amongGaps({ figure: 'gaps', subject: null }, compared, gaps),
    ...amongGaps(
      { figure: 'serious-gaps', subject: null },
      compared,
      gaps.filter(({ finding }) => finding.serious),
    ),
    ...bots.flatMap(([id, botPulls]) => amongBotFindings(id, botPulls)),
    ...(bots.length > 1 ? bots : []).flatMap(([id, botPulls]) => amongMisses(id, botPulls)),
    ...topics.flatMap(([topic, own]) =>
      topic === null ? [] : amongGaps({ figure: 'topic-gaps', subject: topic }, compared, own),
    ),
  ];
}

function amongGaps(
  name: FigureName,
  pulls: AuditDigest[],
  found: FindingOnPull[],
): Concentration[] {
  const countsOf = (some: FindingOnPull[]) => {
    const byPull = groupBy(some, ({ digest }) => digest);
    return pulls.map((digest) => byPull.get(digest)?.length ?? 0);
  };
  // Deleted accounts all have the login "ghost", whoever they were.
  const signed = found.filter(({ finding }) => finding.author !== 'ghost');
  const [most = []] = [...groupBy(signed, ({ finding }) => finding.author).values()].sort(
    (a, b) => b.length - a.length,
  );
  const [first] = most;
  const isOnOnePull = most.every(({ digest }) => digest === first?.digest);
  const hasBigAccount = first && isLargePart(most.length, found.length);
  const byPull = onePull(name, pulls, countsOf(found));
  if (!hasBigAccount || (isOnOnePull && byPull[0]?.pr === first.digest.pr)) return byPull;
  const others = found.filter(({ finding }) => finding.author !== first.finding.author);
  const account: Concentration = {
    ...name,
    source: 'account',
    pr: first.digest.pr,
    url: first.finding.url,
    count: most.length,
    with: meanCount(countsOf(found)),
    without: meanCount(countsOf(others)),
  };
  return [...byPull, account];
}

function amongMisses(id: string, botPulls: BotOnPull[]): Concentration[] {
  const compared = botPulls.filter(({ bot }) => bot.compared);
  return amongGaps(
    { figure: 'bot-gaps', subject: id },
    compared.map(({ digest }) => digest),
    compared.flatMap((one) => missesOf(one).map((finding) => ({ digest: one.digest, finding }))),
  );
}

function amongBotFindings(id: string, botPulls: BotOnPull[]): Concentration[] {
  const reviews = botPulls.filter(({ bot }) => bot.state === 'reviewed');
  const check = (figure: Concentration['figure'], reception?: BotFindings['reception']) =>
    onePull(
      { figure, subject: id },
      reviews.map(({ digest }) => digest),
      reviews.map(({ bot }) =>
        countFindings(bot.findings, (one) => one.reception === (reception ?? one.reception)),
      ),
    );
  return [
    ...check('bot-findings'),
    ...check('bot-accepted', 'accepted'),
    ...check('bot-rejected', 'rejected'),
  ];
}

/** `counts` has one number for each of the PRs. */
function onePull(name: FigureName, pulls: AuditDigest[], counts: number[]): Concentration[] {
  const count = counts.reduce((most, each) => Math.max(most, each), 0);
  const at = counts.indexOf(count);
  const pull = pulls[at];
  // Among three PRs or fewer, one always makes a third.
  if (!pull || pulls.length <= 3 || !isLargePart(count, sum(counts))) return [];
  const rates = { with: meanCount(counts), without: meanCount(counts.toSpliced(at, 1)) };
  return [{ ...name, source: 'pr', pr: pull.pr, url: pull.url, count, ...rates }];
}

function isLargePart(part: number, whole: number): boolean {
  return part >= SMALLEST_PART && 3 * part >= whole;
}
