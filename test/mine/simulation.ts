import { digestAudit } from '../../src/mine/digest-audit.js';
import { mineGaps } from '../../src/mine/gaps.js';
import { mineHeadToHead } from '../../src/mine/head-to-head.js';
import { topicCounter } from '../../src/mine/topic-counts.js';
import { mineTrend } from '../../src/mine/trend.js';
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
 * The share of reports that call any trend: overall, in one of 30 topics or across one of 3 fixes.
 * With `factor` 1 nothing changed.
 */
export function trendCalls(world, [earlier, later], runs, factor = 1) {
  const random = seeded(earlier + 7 * later);
  const taxonomy = taxonomyOf(
    ...TOPICS.map((id, index) => topic(id, { fixedOn: index < 3 ? '2026-03-01' : null })),
  );
  const input = inputOf([], { taxonomy });
  const trends = times(runs, () => {
    const before = drawPulls(random, world, earlier, '2026-02-10');
    const digests = drawPulls(random, { ...world, findings: world.findings * factor }, later);
    const baseline = {
      period: EARLIER,
      counts: { closed: earlier, sampled: earlier },
      digests: before,
    };
    return mineTrend({ ...input, digests, baseline }, digests);
  });
  return shareOf(trends, ({ baseline, fixes }) =>
    [baseline.overall, ...baseline.topics, ...fixes].some(({ direction }) =>
      ['growing', 'shrinking'].includes(direction),
    ),
  );
}

/** The share of reports that put one of two equally good bots ahead. */
export function falseWinners(world, pulls, runs) {
  const random = seeded(pulls + 1);
  const pairs = times(runs, () => mineHeadToHead(drawPulls(random, world, pulls))[0]);
  return shareOf(pairs, ({ ahead }) => ahead !== null);
}

function drawPulls(random, { findings, spread, caught }, count, day = '2026-03-10') {
  return times(count, (index) => {
    const size = poisson(
      random,
      spread === 0 ? findings : findings * spread * gamma(random, 1 / spread),
    );
    const sticky = (draw) => {
      const usual = draw();
      return () => (spread > 0 && random() < 0.7 ? usual : draw());
    };
    const [alpha, beta] = times(2, () => sticky(() => (random() < caught ? 'matched' : 'missed')));
    const topicOf = sticky(() => TOPICS[Math.floor(TOPICS.length * random() ** 3)]);
    return {
      ...BLANK,
      pr: `${day}#${index}`,
      closed_at: `${day}T09:00:00Z`,
      inconclusive_reason: size === 0 ? 'silent-approval' : null,
      findings: times(size, () => {
        const by_agent = { alpha: alpha(), beta: beta() };
        return { ...BLANK.findings[0], status: by_agent.alpha, by_agent, topic: topicOf() };
      }),
    };
  });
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
