import { type RateTest, significantAmong, twoRateTest } from '../util/statistics/comparisons.js';
import { meanCount } from '../util/statistics/intervals.js';
import { caveatsBetween } from './caveats.js';
import { type AuditDigest, closedSince, gapsOf, isCompared } from './digest.js';
import type { RateChange, Trend } from './figures/trend.js';
import type { MineInput } from './input.js';
import { mineTimeline } from './timeline.js';
import { type Counts, topicCounter } from './topic-counts.js';

interface TestedChange extends Omit<RateChange, 'direction'> {
  test: RateTest;
}

/** The chance that a report calls any trend where there is none. */
const ALPHA = 0.05;
/** Steady means that a change by this factor, up or down, is ruled out. */
const STEADY_WITHIN = 1.5;
/** With fewer PRs on either side nothing is called, however wide the gap. */
const FEWEST_PULLS = 5;

/** Each rate against the baseline, and before and after each fix. `after` are the compared PRs. */
export function mineTrend(input: MineInput, after: AuditDigest[]): Trend {
  const { baseline, taxonomy } = input;
  // A PR in both periods would pull the two rates together.
  const current = new Set(baseline ? input.digests.map(({ pr }) => pr) : []);
  const before = baseline?.digests.filter((one) => isCompared(one) && !current.has(one.pr)) ?? [];

  const overall = baseline ? [testChange(allGaps(before), allGaps(after))] : [];
  const [earlier, later] = [topicCounter(before), topicCounter(after)];
  const topics = (baseline ? taxonomy.topics : [])
    .map(({ id, title }) => ({ id, title, ...testChange(earlier(id), later(id)) }))
    .filter((topic) => topic.before.count + topic.after.count > 0)
    .sort((a, b) => b.after.count - a.after.count || b.before.count - a.before.count);
  const fixes = taxonomy.topics.flatMap(({ id, title, fixedOn }) =>
    fixedOn ? { id, title, ...testFix([...before, ...after], id, fixedOn) } : [],
  );

  // The three kinds of comparison share the chance of a false call equally.
  const alpha = ALPHA / Math.max(1, [overall, topics, fixes].filter(({ length }) => length).length);
  const [change] = decide(overall, alpha);
  return {
    baseline:
      baseline && change
        ? {
            period: baseline.period,
            closed: baseline.counts.closed,
            audited: baseline.digests.length,
            caveats: [...caveatsBetween(before, after), ...incompleteness(input)],
            overall: change,
            topics: decide(topics, alpha),
          }
        : null,
    fixes: decide(fixes, alpha),
    timeline: mineTimeline(before, after),
  };
}

function allGaps(digests: AuditDigest[]): Counts {
  const each = digests.map((digest) => gapsOf(digest).length);
  return { each, rate: meanCount(each) };
}

function testChange(before: Counts, after: Counts): TestedChange {
  const isEnough = Math.min(before.rate.of, after.rate.of) >= FEWEST_PULLS;
  const test = isEnough ? twoRateTest(before.each, after.each) : twoRateTest([], []);
  return { before: before.rate, after: after.rate, test };
}

function testFix(digests: AuditDigest[], id: string, fixedOn: string) {
  const before = digests.filter((digest) => !closedSince(digest, fixedOn));
  const after = digests.filter((digest) => closedSince(digest, fixedOn));
  return {
    fixed_on: fixedOn,
    ...testChange(topicCounter(before)(id), topicCounter(after)(id)),
    caveats: caveatsBetween(before, after),
  };
}

function decide<T extends TestedChange>(changes: T[], alpha: number) {
  const isSignificant = significantAmong(
    changes.map(({ test }) => test),
    alpha,
  );
  return changes.map((one) => {
    const { test, ...figures } = one;
    return { ...figures, direction: directionOf(one, isSignificant(test)) };
  });
}

function directionOf(
  { before, after, test }: TestedChange,
  isSignificant: boolean,
): RateChange['direction'] {
  if (isSignificant) return (after.value ?? 0) > (before.value ?? 0) ? 'growing' : 'shrinking';
  const { low, high } = test.ratio;
  return low > 1 / STEADY_WITHIN && high < STEADY_WITHIN ? 'steady' : 'too-few-to-tell';
}

function incompleteness({ baseline, counts, digests, missing }: MineInput): 'incomplete'[] {
  const isShort =
    digests.length < counts.sampled ||
    Object.values(missing).some(({ length }) => length > 0) ||
    (baseline && (baseline.incomplete || baseline.digests.length < baseline.counts.sampled));
  return isShort ? ['incomplete'] : [];
}
