import { countWhere } from '../../src/mine/tally.js';
import { mineVerified } from '../../src/mine/verified.js';
import { sum } from '../../src/util/collections.js';
import { meanCount } from '../../src/util/statistics/intervals.js';
import { seeded, taxonomyOf, times, topic } from './invented.js';
import { gamma, poisson } from './simulation.js';

/**
 * Local judges. Each `finds` a share of true findings, `mistakes` a share of other comments for
 * findings, sees a share of the bots' `matches`, and calls a share of true gaps matched. With
 * `moods`, it errs on all of a PR's comments at once, as when a reviewer writes in another language.
 */
export const JUDGES = {
  "today's errors": { finds: 0.88, mistakes: 0.22, matches: 0.5, falseMatches: 0.03 },
  'counts too many': { finds: 0.98, mistakes: 0.7, matches: 0.1, falseMatches: 0 },
  'counts too few': { finds: 0.55, mistakes: 0.02, matches: 1, falseMatches: 0.15 },
  'fails on whole PRs': { finds: 0.8, mistakes: 0.15, matches: 0.8, falseMatches: 0, moods: true },
  'almost never differs': { finds: 0.99, mistakes: 0.01, matches: 1, falseMatches: 0 },
  'knows nothing': { finds: 0, mistakes: 0.8, matches: 0, falseMatches: 0 },
};

const POOL = 10_000;
const SERIOUS = 0.15;
const RARE = 0.02;
/** The PRs on which the only other person wrote what looks like a status, such as "Fixed". */
const RELAYS = 0.12;
/** How often such a remark does hold a gap. */
const RELAY_GAPS = 0.15;

const TAXONOMY = taxonomyOf(topic('rare'));
const RATES = {
  gaps: { counts: () => true, of: (figures) => figures.gaps_per_pr },
  serious: {
    counts: (gap) => gap.serious,
    of: (figures) => figures.serious_gaps_per_pr,
  },
  rare: { counts: (gap) => gap.topic === 'rare', of: (figures) => figures.topics[0] },
};

/**
 * Reports on `all` PRs of which `checked` are verified, through the real mining code. For each rate
 * it gives the share of intervals that hold the better judge's rate in the long run, and on those
 * very PRs. `width` is that of all gaps, over the width from the verified PRs alone: by the
 * report's own interval, and by the textbook's mean ± 1.96 standard errors.
 * With `fails`, a call on a PR fails where that function says so.
 */
export function simulate({ world, judge, checked, all, runs, seed = 1, fails = () => false }) {
  const random = seeded(seed + 7 * checked + 1009 * all);
  const percent = (100 * checked) / all;
  // Drawing a PR is the slow part, so the long run is a large pool, from which each period is taken.
  const pool = times(POOL, () => drawPull(random, world, judge));
  const reports = times(runs, () => {
    const truth = times(all, () => pool[Math.floor(POOL * random())]);
    const pulls = truth.map(({ comments, local, better }, place) => ({
      percentile: (100 * (place + 0.5)) / all,
      comments,
      local,
      better: place < checked && !fails({ comments }, random) ? better : undefined,
    }));
    const figures = mineVerified({ models: [], percent, pulls, localDigests: null }, TAXONOMY);
    return {
      figures,
      rates: ratesOf(truth),
      alone: countsOf(truth.slice(0, checked), RATES.gaps.counts),
    };
  }).filter(({ figures }) => figures.gaps_per_pr.value !== null);

  const longRun = ratesOf(pool);
  const covered = mapValues(RATES, ({ of }, name) => {
    // A topic that neither judge used is not in the report.
    const shown = reports.filter(({ figures }) => of(figures));
    const holding = (truthOf) =>
      meanOf(
        shown.map((report) => {
          const { low, high } = of(report.figures);
          return Number(low <= truthOf(report) && truthOf(report) <= high);
        }),
      );
    return { longRun: holding(() => longRun[name]), these: holding(({ rates }) => rates[name]) };
  });
  const meanWidth = (widthOf) => meanOf(reports.map(widthOf));
  const width = meanWidth(({ figures }) => spanOf(figures.gaps_per_pr));
  return {
    covered,
    least: Math.min(...Object.values(covered).flatMap(Object.values)),
    bias: meanOf(reports.map(({ figures }) => figures.gaps_per_pr.value)) / longRun.gaps - 1,
    width: {
      own: width / meanWidth(({ alone }) => spanOf(meanCount(alone))),
      textbook: width / meanWidth(({ alone }) => 2 * 1.96 * standardError(alone)),
    },
  };
}

function drawPull(random, world, judge) {
  const chance = (share) => random() < share;
  const labels = () => ({ serious: chance(SERIOUS), topic: chance(RARE) ? 'rare' : null });
  // Seriousness is read with an F1 near 0.4, and a topic is right half the time.
  const misread = ({ serious, topic }) => ({
    serious: chance(serious ? 0.4 : 0.11),
    topic: chance(0.5) ? topic : labels().topic,
  });
  const isRelay = chance(RELAYS);
  const comments = isRelay
    ? [{ ...labels(), is: chance(RELAY_GAPS) ? 'gap' : 'other' }]
    : drawComments(random, world, labels);

  const mood = { finds: random(), mistakes: random() };
  const does = (what) => (judge.moods ? mood[what] : random()) < judge[what];
  const looksLikeGap = ({ is }) =>
    is === 'other'
      ? does('mistakes')
      : does('finds') && !chance(is === 'matched' ? judge.matches : judge.falseMatches);
  const labelled = (gaps) => ({ gaps: isRelay && gaps.length === 0 ? null : gaps, matched: [] });
  return {
    comments: comments.length,
    local: labelled(comments.filter(looksLikeGap).map(misread)),
    better: labelled(comments.filter(({ is }) => is === 'gap')),
  };
}

/** Other comments are praise, questions and replies, of which a long review has more. */
function drawComments(random, { findings, spread, caught }, labels) {
  const mean = spread === 0 ? findings : findings * spread * gamma(random, 1 / spread);
  const usual = labels();
  const finding = () => {
    const { serious, topic } = random() < 0.5 ? usual : labels();
    return { serious, topic, is: random() < caught ? 'matched' : 'gap' };
  };
  return [
    ...times(poisson(random, mean), finding),
    ...times(poisson(random, 0.4 + 0.3 * mean), () => ({
      serious: false,
      topic: null,
      is: 'other',
    })),
  ];
}

const countsOf = (pulls, counts) =>
  pulls.filter(({ better }) => better.gaps).map(({ better }) => countWhere(better.gaps, counts));
const ratesOf = (pulls) => mapValues(RATES, ({ counts }) => meanOf(countsOf(pulls, counts)));
const meanOf = (values) => sum(values) / values.length;
const spanOf = ({ low, high }) => high - low;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

function standardError(values) {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
}
