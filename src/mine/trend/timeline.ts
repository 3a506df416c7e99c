import { groupBy, unique } from '../../util/collections.js';
import { meanCount, typicalClusterSize } from '../../util/statistics/intervals.js';
import { type AuditDigest, gapsOf, isSerious } from '../digest.js';
import type { Trend } from '../figures/trend.js';
import { countWhere } from '../tally.js';

type Timeline = Trend['timeline'];

const DAY = 86_400_000;
const UNITS = ['day', 'week', 'month', 'quarter', 'year'] as const;
const FEWEST_POINTS = 3;
const MOST_POINTS = 14;
/** A point with fewer PRs is mostly noise. */
const FULL_POINT = 5;

/** Gaps per PR over time, in the finest calendar unit that gives few and full points. */
export function mineTimeline(baseline: AuditDigest[], current: AuditDigest[]): Timeline {
  const all = [...baseline, ...current];
  const countsOf = (digests: AuditDigest[]) => digests.map((digest) => gapsOf(digest).length);
  const typicalSize = typicalClusterSize(countsOf(all));
  const byDay = groupBy(all.filter(dayOf), dayOf);
  const days = [...byDay.keys()].sort();
  const inUnits = (unit: Timeline['unit']) => groupBy(days, (day) => startOf(day, unit));
  const digestsOn = (some: string[] = []) => some.flatMap((day) => byDay.get(day) ?? []);
  const isFilled = (unit: Timeline['unit']) => {
    const sizes = [...inUnits(unit).values()].map((some) => digestsOn(some).length);
    return (
      sizes.length >= FEWEST_POINTS &&
      2 * countWhere(sizes, (size) => size >= FULL_POINT) > sizes.length
    );
  };
  const fitting = UNITS.filter((one) => startsOver(days, one).length <= MOST_POINTS);
  const unit = fitting.find(isFilled) ?? fitting[0] ?? 'year';
  const byStart = inUnits(unit);
  const currentDays = new Set(current.map(dayOf));
  const points = startsOver(days, unit).map((start) => ({
    start,
    baseline: byStart.get(start)?.every((day) => !currentDays.has(day)) ?? false,
    gaps_per_pr: meanCount(countsOf(digestsOn(byStart.get(start))), typicalSize),
    serious: countWhere(digestsOn(byStart.get(start)).flatMap(gapsOf), isSerious),
  }));
  return { unit, points };
}

function dayOf({ closed_at }: AuditDigest): string {
  return closed_at?.slice(0, 10) ?? '';
}

/** The first day of every unit from the first of the sorted days to the last, empty ones too. */
function startsOver(days: string[], unit: Timeline['unit']): string[] {
  const [first, last] = [Date.parse(days[0] ?? ''), Date.parse(days.at(-1) ?? '')];
  const length = days.length === 0 ? 0 : (last - first) / DAY + 1;
  return unique(Array.from({ length }, (_, index) => startOf(dayAt(first + index * DAY), unit)));
}

function startOf(day: string, unit: Timeline['unit']): string {
  if (unit === 'day') return day;
  const date = new Date(day);
  if (unit === 'week') return dayAt(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY);
  const months = { month: 1, quarter: 3, year: 12 }[unit];
  return dayAt(Date.UTC(date.getUTCFullYear(), Math.floor(date.getUTCMonth() / months) * months));
}

function dayAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
