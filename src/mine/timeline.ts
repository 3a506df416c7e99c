import { groupBy, unique } from '../util/collections.js';
import type { AuditDigest } from './digest.js';
import type { Trend } from './figures/trend.js';
import { gapsPerPull } from './gaps.js';

type Timeline = Trend['timeline'];

const DAY = 86_400_000;
const UNITS = ['day', 'week', 'month', 'quarter', 'year'] as const;
const MOST_POINTS = 14;

/** Gaps per PR over time, in the finest calendar unit that gives few enough points. */
export function mineTimeline(baseline: AuditDigest[], current: AuditDigest[]): Timeline {
  const days = unique([...baseline, ...current].map(dayOf))
    .filter(Boolean)
    .sort();
  const unit = UNITS.find((one) => startsOver(days, one).length <= MOST_POINTS) ?? 'year';
  const starts = new Map(days.map((day) => [day, startOf(day, unit)]));
  const byStart = groupBy([...baseline, ...current], (digest) => starts.get(dayOf(digest)));
  const currentStarts = new Set(current.map((digest) => starts.get(dayOf(digest))));
  const points = startsOver(days, unit).map((start) => ({
    start,
    baseline: byStart.has(start) && !currentStarts.has(start),
    gaps_per_pr: gapsPerPull(byStart.get(start) ?? []),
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
