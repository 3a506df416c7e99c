import { mineHeadToHead } from '../../src/mine/bots/head-to-head.js';
import { CHANGE_MEASURES } from '../../src/mine/figures/trend.js';
import { mineGaps } from '../../src/mine/gaps/gaps.js';
import { topicCounter } from '../../src/mine/gaps/topic-counts.js';
import { digestAudit } from '../../src/mine/pulls/digest-audit.js';
import { mineTrend } from '../../src/mine/trend/trend.js';
import {
  audit,
  EARLIER,
  gap,
  inputOf,
  ran,
  seeded,
  TAXONOMY,
  taxonomyOf,
  times,
  topic,
} from './invented.js';

/**
 * Worlds whose true rates are known, run through the real mining code. Findings bunch in three
 * ways: some PRs draw many, a PR's findings lean to one topic, and they tend to be caught or
 * missed together. `spread` is the variance of a PR's own rate over the square of the mean.
 */
export const WORLDS = {
  'rare gaps': { findings: 0.3, spread: 2, caught: 0.3 },
  typical: { findings: 2, spread: 1, caught: 0.2 },
  'a few huge reviews': { findings: 3, spread: 4, caught: 0.1 },
  'no bunching': { findings: 1, spread: 0, caught: 0.5 },
};

const TOPICS = times(30, (index) => `topic-${index}`);
const BLANK = digestAudit(
  audit({ by_agent: { alpha: ran(), beta: ran() }, gaps: [gap()] }),
  TAXONOMY,
);

/** The share of 95% intervals that hold the true value. */
export function coverage(world, pulls, runs) {
  const random = seeded(pulls);
  const reports = times(runs, () => {
    const digests = drawPulls(random, world, pulls);
    const countsOf = topicCounter(digests);
    const [common, rare] = [TOPICS[0], TOPICS[9]].map((id) => countsOf(id).rate);
    return { ...mineGaps(digests), common, rare };
  });
  const gapsPerPull = world.findings * (1 - world.caught);
  const topicShare = (index) =>
    Math.cbrt((index + 1) / TOPICS.length) - Math.cbrt(index / TOPICS.length);
  const covered = (key, truth) =>
    shareOf(
      reports.map((report) => report[key]).filter(({ of }) => of > 0),
      ({ low, high }) => low <= truth && truth <= high,
    );
  return {
    mean: covered('per_pr', gapsPerPull),
    common: covered('common', gapsPerPull * topicShare(0)),
    rare: covered('rare', gapsPerPull * topicShare(9)),
    share: covered('overlap', world.caught),
  };
}

/**
 * The share of reports that call any trend: overall, in one of 30 topics, across one of 3 fixes, or
 * in one of 5 measures of two bots across a change. With `factor` 1 nothing changed.
 */
export function trendCalls(world, [earlier, later], runs, factor = 1) {
  const random = seeded(earlier + 7 * later);
  const taxonomy = taxonomyOf(
    ...TOPICS.map((id, index) => topic(id, { fixedOn: index < 3 ? '2026-03-01' : null })),
  );
  const input = inputOf([], { taxonomy, changes: [{ date: '2026-03-01' }] });
  const trends = times(runs, () => {
    const changed = { ...world, findings: world.findings * factor };
    const before = withBotFindings(random, world, drawPulls(random, world, earlier, '2026-02-10'));
    const digests = withBotFindings(random, world, drawPulls(random, changed, later));
    const baseline = {
      period: EARLIER,
      counts: { closed: earlier, sampled: earlier },
      digests: before,
    };
    return mineTrend({ ...input, digests, baseline }, digests);
  });
  return shareOf(trends, ({ baseline, fixes, changes }) =>
    [baseline.overall, ...baseline.topics, ...fixes, ...changes.flatMap(measuresOf)].some(isCalled),
  );
}

/**
 * The share of reports that call a change in the share of a bot's findings that is accepted, when
 * its volume falls to a third and that share goes from 50% to `accepted`.
 */
export function acceptanceCalls(world, pulls, runs, accepted) {
  const random = seeded(pulls + 2);
  const input = inputOf([], { changes: [{ date: '2026-03-01', isAskedFor: true }] });
  const trends = times(runs, () => {
    const digests = [
      ...withBotFindings(random, world, drawPulls(random, world, pulls, '2026-02-10'), 6),
      ...withBotFindings(random, world, drawPulls(random, world, pulls), 2, accepted),
    ];
    return mineTrend({ ...input, digests }, digests);
  });
  return shareOf(trends, ({ changes }) => isCalled(changes[0].accepted));
}

/**
 * The share of reports that call a change in a bot that did not change, when PRs stay open for 5
 * days on average and draw findings all the while. The change comes 7 days before the end of 28.
 */
export function longPullCalls(world, pulls, runs) {
  const random = seeded(pulls + 3);
  const input = inputOf([], { changes: [{ date: '2026-03-22' }] });
  const dayAt = (days) => new Date(Date.UTC(2026, 2, 1) + days * 86_400_000).toISOString();
  const longPull = () => {
    const [length, end] = [-Math.log(random()), 28 * random()];
    const drawn = drawPulls(random, { ...world, findings: world.findings * length }, 1);
    const [digest] = withBotFindings(random, world, drawn, 3 * length);
    const span = { first: dayAt(end - 5 * length), last: dayAt(end), waits: [] };
    return { ...digest, closed_at: span.last, facts: { reviews: { alpha: span, beta: span } } };
  };
  const trends = times(runs, () => {
    const digests = times(pulls, longPull);
    return mineTrend({ ...input, digests }, digests);
  });
  return shareOf(trends, ({ changes }) => changes.flatMap(measuresOf).some(isCalled));
}

function measuresOf(change) {
  return CHANGE_MEASURES.map((measure) => change[measure]);
}

function isCalled({ direction }) {
  return direction === 'growing' || direction === 'shrinking';
}

/** An author tends to answer all of a bot's findings on a PR in the same way. */
function withBotFindings(random, { spread }, digests, mean = 3, accepted = 0.5) {
  const draw = () => {
    if (random() < accepted) return 'accepted';
    return random() < 0.2 ? 'rejected' : 'ignored';
  };
  const findingsOf = () => {
    const reception = sticky(random, spread, draw);
    return times(drawCount(random, mean, spread), () => ({ reception: reception(), count: 1 }));
  };
  return digests.map((digest) => ({
    ...digest,
    bots: digest.bots.map((bot) => ({ ...bot, findings: findingsOf() })),
  }));
}

/** The share of reports that put one of two equally good bots ahead. */
export function falseWinners(world, pulls, runs) {
  const random = seeded(pulls + 1);
  const pairs = times(runs, () => mineHeadToHead(drawPulls(random, world, pulls))[0]);
  return shareOf(pairs, ({ ahead }) => ahead !== null);
}

function drawPulls(random, { findings, spread, caught }, count, day = '2026-03-10') {
  return times(count, (index) => {
    const size = drawCount(random, findings, spread);
    const [alpha, beta] = times(2, () =>
      sticky(random, spread, () => (random() < caught ? 'matched' : 'missed')),
    );
    const topicOf = sticky(random, spread, () => TOPICS[Math.floor(TOPICS.length * random() ** 3)]);
    return {
      ...BLANK,
      pr: `${day}#${index}`,
      closed_at: `${day}T09:00:00Z`,
      inconclusive_reason: size === 0 ? 'silent-approval' : null,
      findings: times(size, () => {
        const by_agent = { alpha: alpha(), beta: beta() };
        const topic = topicOf();
        return {
          ...BLANK.findings[0],
          status: by_agent.alpha,
          by_agent,
          topic,
          serious: Number(topic.slice(6)) % 3 === 1,
        };
      }),
    };
  });
}

function drawCount(random, mean, spread) {
  return poisson(random, spread === 0 ? mean : mean * spread * gamma(random, 1 / spread));
}

/** Where findings bunch, 7 draws in 10 repeat the PR's usual one. */
function sticky(random, spread, draw) {
  const usual = draw();
  return () => (spread > 0 && random() < 0.7 ? usual : draw());
}

export function poisson(random, mean) {
  let count = 0;
  const wait = () => -Math.log(random());
  for (let time = wait(); time < mean; time += wait()) count += 1;
  return count;
}

/** For a shape of at most 1, by Jöhnk's method. */
export function gamma(random, shape) {
  if (shape === 1) return -Math.log(random());
  const [x, y] = [random() ** (1 / shape), random() ** (1 / (1 - shape))];
  return x + y > 1 ? gamma(random, shape) : (-Math.log(random()) * x) / (x + y);
}

function shareOf(values, test) {
  return values.filter(test).length / values.length;
}
