import { groupBy, sum } from '../../util/collections.js';
import { clusteredShare, meanCount, type Rate } from '../../util/statistics/intervals.js';
import { pullsByBot } from '../bots/bots.js';
import {
  type AuditDigest,
  type BotFindings,
  type BotOnPull,
  type FindingDigest,
  gapsOf,
  isBotReviewed,
  isCompared,
  isSerious,
  missesOf,
} from '../digest.js';
import type { Concentration } from '../figures/gaps.js';
import { typicalTopicSize } from './topic-counts.js';

/** Some findings on one PR, by one account. */
interface Counted {
  digest: AuditDigest;
  count: number;
  /** Null for a bot's own account. */
  person: { author: string; url: string } | null;
}

/** A figure of the report, with what it is made of. */
interface Figure extends Pick<Concentration, 'figure' | 'subject'> {
  pulls: AuditDigest[];
  counted: Counted[];
  /** What a share is a share of. Without it, the figure is a count per PR. */
  among?: Counted[];
  typicalSize?: number | undefined;
}

/** One finding in three is a third of them, and tells nothing. */
const SMALLEST_PART = 3;

/** The figures of which one PR, or one person's account, makes a third or more. */
export function mineConcentration(digests: AuditDigest[]): Concentration[] {
  return figuresIn(digests).flatMap((figure) => {
    const [pull, account] = [largePull(figure), largeAccount(figure)];
    // The figure without the PR is without that account too.
    const isWithinPull = pull && account?.every(({ digest }) => digest === pull[0]?.digest);
    return [
      ...(pull ? withoutPull(figure, pull) : []),
      ...(account && !isWithinPull ? withoutAccount(figure, account) : []),
    ];
  });
}

function figuresIn(digests: AuditDigest[]): Figure[] {
  const compared = digests.filter(isCompared);
  const bots = pullsByBot(digests);
  const serious = (digest: AuditDigest) => gapsOf(digest).filter(isSerious);
  const passedOver = digests.filter((digest) => !isBotReviewed(digest));
  return [
    { figure: 'gaps', subject: null, ...byPeople(compared, gapsOf) },
    { figure: 'serious-gaps', subject: null, ...byPeople(compared, serious) },
    ...bots.flatMap(([id, botPulls]) => ownFindings(id, botPulls)),
    ...(bots.length > 1 ? bots : []).map(([id, botPulls]) => misses(id, botPulls)),
    { figure: 'unreviewed', subject: null, ...byPeople(passedOver, ({ findings }) => findings) },
    ...topicGaps(compared),
  ];
}

function byPeople(pulls: AuditDigest[], findingsOf: (digest: AuditDigest) => FindingDigest[]) {
  const counted = pulls.flatMap((digest) => findingsOf(digest).map((one) => written(digest, one)));
  return { pulls, counted };
}

function written(digest: AuditDigest, person: FindingDigest) {
  return { digest, count: 1, person };
}

function topicGaps(pulls: AuditDigest[]): Figure[] {
  const typicalSize = typicalTopicSize(pulls);
  const byTopic = groupBy(byPeople(pulls, gapsOf).counted, ({ person }) => person.topic);
  return [...byTopic].flatMap(([subject, counted]) =>
    subject === null ? [] : { figure: 'topic-gaps', subject, pulls, counted, typicalSize },
  );
}

function misses(subject: string, botPulls: BotOnPull[]): Figure {
  const compared = botPulls.filter(({ bot }) => bot.compared);
  return {
    figure: 'bot-gaps',
    subject,
    pulls: compared.map(({ digest }) => digest),
    counted: compared.flatMap((one) => missesOf(one).map((gap) => written(one.digest, gap))),
  };
}

function ownFindings(subject: string, botPulls: BotOnPull[]): Figure[] {
  const reviews = botPulls.filter(({ bot }) => bot.state === 'reviewed');
  const pulls = reviews.map(({ digest }) => digest);
  const among = reviews.flatMap(({ digest, bot }) =>
    bot.findings.map(({ count, pasted, reception }) => ({
      digest,
      count,
      person: pasted,
      reception,
    })),
  );
  const received = (wanted: BotFindings['reception']) =>
    among.filter(({ reception }) => reception === wanted);
  return [
    { figure: 'bot-findings', subject, pulls, counted: among },
    { figure: 'bot-accepted', subject, pulls, counted: received('accepted'), among },
    { figure: 'bot-rejected', subject, pulls, counted: received('rejected'), among },
  ];
}

function largePull({ pulls, counted }: Figure): Counted[] | undefined {
  const part = largePart(
    counted,
    groupBy(counted, ({ digest }) => digest),
  );
  if (!part || pulls.length > 3) return part;
  // Among three PRs or fewer one always makes a third, so it must be twice the others' mean too.
  const others = totalOf(counted) - totalOf(part);
  return pulls.length > 1 && totalOf(part) * (pulls.length - 1) >= 2 * others ? part : undefined;
}

function largeAccount({ counted }: Figure): Counted[] | undefined {
  // Deleted accounts all have the login "ghost", whoever they were.
  const signed = counted.filter(({ person }) => person && person.author !== 'ghost');
  return largePart(
    counted,
    groupBy(signed, ({ person }) => person?.author),
  );
}

/** The largest of the parts, if it is a third of the whole. */
function largePart(whole: Counted[], parts: Map<unknown, Counted[]>): Counted[] | undefined {
  const least = Math.max(SMALLEST_PART, totalOf(whole) / 3);
  const large = [...parts.values()].filter((part) => totalOf(part) >= least);
  return large.sort((a, b) => totalOf(b) - totalOf(a))[0];
}

function withoutPull(figure: Figure, part: Counted[]): Concentration[] {
  return part.slice(0, 1).map(({ digest }) => ({
    ...describe(figure, part),
    ...{ source: 'pr', pr: digest.pr, url: digest.url },
    without: rateOf({ ...figure, pulls: figure.pulls.filter((other) => other !== digest) }),
  }));
}

function withoutAccount(figure: Figure, part: Counted[]): Concentration[] {
  return part.slice(0, 1).map(({ digest, person }) => ({
    ...describe(figure, part),
    ...{ source: 'account', pr: digest.pr, url: person?.url ?? digest.url },
    without: rateOf(figure, (one) => one.person?.author !== person?.author),
  }));
}

function describe(figure: Figure, part: Counted[]) {
  const { figure: name, subject } = figure;
  return { figure: name, subject, count: totalOf(part), with: rateOf(figure) };
}

function rateOf(
  { pulls, counted, among, typicalSize }: Figure,
  isKept: (one: Counted) => boolean = () => true,
): Rate {
  const onEachPull = (some: Counted[]) => {
    const byPull = groupBy(some.filter(isKept), ({ digest }) => digest);
    return pulls.map((digest) => totalOf(byPull.get(digest) ?? []));
  };
  const hits = onEachPull(counted);
  if (!among) return meanCount(hits, typicalSize);
  return clusteredShare(onEachPull(among).map((size, at) => ({ hits: hits[at] ?? 0, size })));
}

function totalOf(counted: Counted[]): number {
  return sum(counted.map(({ count }) => count));
}
