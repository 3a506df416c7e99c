import { meanCount } from '../../util/statistics/intervals.js';
import { earliest, latest } from '../../util/timestamps.js';
import type { Period } from '../../workspace/period.js';
import {
  type AuditDigest,
  closedSince,
  gapsOf,
  isCompared,
  isSerious,
  reviewersOf,
} from '../digest.js';
import type { BotChange, Trend } from '../figures/trend.js';
import { type Counts, topicCounter } from '../gaps/topic-counts.js';
import type { MineInput } from '../input.js';
import { countWhere } from '../tally.js';
import { caveatsBetween } from './caveats.js';
import { isInside, testBotChanges } from './changes.js';
import { deciderFor, type TestedChange, testChange } from './rate-change.js';
import { mineTimeline } from './timeline.js';

/** The chance that a report calls any trend where there is none. */
const ALPHA = 0.05;
const MOST_EDITS = 50;

/**
 * Each rate against the baseline, and before and after each fix and each change to a bot. `after`
 * are the compared PRs.
 */
export function mineTrend(input: MineInput, after: AuditDigest[]): Trend {
  const { baseline, taxonomy } = input;
  // A PR in both periods would pull the two rates together.
  const current = new Set(baseline ? input.digests.map(({ pr }) => pr) : []);
  const earlier = baseline?.digests.filter(({ pr }) => !current.has(pr)) ?? [];
  const before = earlier.filter(isCompared);

  const overall = baseline
    ? [{ ...testChange(allGaps(before), allGaps(after)), serious: seriousIn(before, after) }]
    : [];
  const [countsBefore, countsAfter] = [topicCounter(before), topicCounter(after)];
  const topics = (baseline ? taxonomy.topics : [])
    .map(({ id, title }) => ({ id, title, ...testChange(countsBefore(id), countsAfter(id)) }))
    .filter((topic) => topic.before.count + topic.after.count > 0)
    .map((topic) => ({ ...topic, serious: seriousIn(before, after, topic.id) }))
    .sort((a, b) => b.after.count - a.after.count || b.before.count - a.before.count);
  const fixes = taxonomy.topics.flatMap(({ id, title, fixedOn }) =>
    fixedOn ? { id, title, ...testFix([...before, ...after], id, fixedOn) } : [],
  );
  const changes = testBotChanges(
    [...earlier, ...input.digests],
    input.changes ?? [],
    spanOf(input),
  );
  const measures = changes.flatMap((change) => Object.values(change.measures));

  // The kinds of comparison share the chance of a false call equally.
  const alpha =
    ALPHA /
    Math.max(
      1,
      countWhere([overall, topics, fixes, measures], ({ length }) => length > 0),
    );
  const decide = <T extends TestedChange>(family: T[]) => family.map(deciderFor(family, alpha));
  const decideMeasure = deciderFor(measures, alpha);
  const [change] = decide(overall);
  return {
    baseline:
      baseline && change
        ? {
            period: baseline.period,
            closed: baseline.counts.closed,
            audited: baseline.digests.length,
            caveats: [...caveatsBetween(before, after), ...incompleteness(input)],
            overall: change,
            topics: decide(topics),
          }
        : null,
    fixes: decide(fixes),
    changes: changes.map(
      ({ measures: own, caveats, ...rest }) =>
        ({
          ...rest,
          caveats: [...caveats, ...incompleteness(input)],
          ...Object.fromEntries(
            Object.entries(own).map(([name, one]) => [name, decideMeasure(one)]),
          ),
        }) as BotChange,
    ),
    instruction_history: editsInView(input),
    timeline: mineTimeline(before, after),
  };
}

/** The edits that a bot of this report reads, on days that have its PRs on both sides. */
function editsInView(input: MineInput) {
  const { instructions, digests } = input;
  if (!instructions) return null;
  const ids = new Set(digests.flatMap(reviewersOf).map(({ id }) => id));
  const edits = instructions.edits
    .filter(({ date }) => isInside(spanOf(input), date))
    .map((edit) => ({ ...edit, bots: edit.bots.filter((id) => ids.has(id)) }))
    .filter(({ bots, topics }) => bots.length + topics.length > 0);
  return { shallow: instructions.shallow, edits: edits.slice(0, MOST_EDITS) };
}

/** From the start of the earlier period to the end of the later one. */
function spanOf({ scope, baseline }: MineInput): Period {
  const { since, until } = scope.period;
  const other = baseline?.period ?? scope.period;
  return { since: earliest(since, other.since), until: latest(until, other.until) };
}

function allGaps(digests: AuditDigest[]): Counts {
  const each = digests.map((digest) => gapsOf(digest).length);
  return { each, rate: meanCount(each) };
}

function seriousIn(before: AuditDigest[], after: AuditDigest[], topic?: string) {
  const countIn = (digests: AuditDigest[]) =>
    countWhere(
      digests.flatMap(gapsOf),
      (gap) => isSerious(gap) && gap.topic === (topic ?? gap.topic),
    );
  return { before: countIn(before), after: countIn(after) };
}

function testFix(digests: AuditDigest[], id: string, fixedOn: string) {
  const before = digests.filter((digest) => !closedSince(digest, fixedOn));
  const after = digests.filter((digest) => closedSince(digest, fixedOn));
  return {
    fixed_on: fixedOn,
    ...testChange(topicCounter(before)(id), topicCounter(after)(id)),
    serious: seriousIn(before, after, id),
    caveats: caveatsBetween(before, after),
  };
}

function incompleteness({ baseline, counts, digests, missing }: MineInput): 'incomplete'[] {
  const isShort =
    digests.length < counts.sampled ||
    Object.values(missing).some(({ length }) => length > 0) ||
    (baseline && (baseline.incomplete || baseline.digests.length < baseline.counts.sampled));
  return isShort ? ['incomplete'] : [];
}
