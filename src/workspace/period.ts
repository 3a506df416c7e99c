import { UsageError } from '../util/errors.js';

/** From `since` up to, but not including, `until`. Both are UTC timestamps like GitHub's. */
export interface Period {
  since: string;
  until: string;
}

export interface PeriodText {
  since?: string | undefined;
  until?: string | undefined;
}

/** The period to compare with. `previous` is the one of the same length just before. */
export type BaselineChoice = 'none' | 'previous' | Period;

const DEFAULT_SPAN = '1 week';
const DAY = 86_400_000;
const SPAN = /^(\d+|an?|last)?\s*(h|hours?|d|days?|w|weeks?|mo|months?|y|years?)(?:\s+ago)?$/;
const DATE = /^(\d{4}-\d{2}-\d{2})([t ]\d{2}:\d{2}(?::\d{2}(?:\.\d+)?)?)?\s*(z|[+-]\d{2}:?\d{2})?$/;
const UNIT_LENGTHS: Record<string, number> = { h: DAY / 24, d: DAY, w: 7 * DAY };

/** Spans count back from `now`. A bare `until` date includes that whole day. */
export function parsePeriod(text: PeriodText, now: Date): Period {
  const present = new Date(presentMoment(now));
  const until = text.until === undefined ? present : parseMoment(text.until, 'until', present);
  const since =
    text.since === undefined
      ? parseMoment(DEFAULT_SPAN, 'since', until)
      : parseMoment(text.since, 'since', present);
  if (since >= until) {
    const problem = text.until === undefined ? 'is in the future' : 'is not before --until';
    throw new UsageError(`The period is empty: --since ${toTimestamp(since)} ${problem}.`);
  }
  return { since: toTimestamp(since), until: toTimestamp(until) };
}

/** Reads `previous`, `none`, `FROM..TO`, or a start from which it runs up to the period. */
export function parseBaseline(text: string, period: Period, now: Date): BaselineChoice {
  const word = text.trim().toLowerCase();
  if (word === 'none' || word === 'previous') return word;

  const baseline = readRange(text, period.since, now);
  if (baseline.until <= period.since) return baseline;
  throw new UsageError(`--baseline "${text}" does not end before the period starts.`, {
    hint: `The period starts at ${period.since}.`,
  });
}

/** The end of a period that runs up to now. GitHub counts whole seconds, so this one is in it. */
export function presentMoment(now: Date): string {
  return toTimestamp(new Date(now.getTime() + 1000));
}

export function isInPeriod(timestamp: string, { since, until }: Period): boolean {
  return timestamp >= since && timestamp < until;
}

/** The period of the same length that ends where this one starts. */
export function previousPeriod({ since, until }: Period): Period {
  const start = Math.max(0, 2 * Date.parse(since) - Date.parse(until));
  return { since: toTimestamp(new Date(start)), until: since };
}

/** The first and the last day that a period touches, as `2026-03-01`. */
export function periodDays({ since, until }: Period): [first: string, last: string] {
  return [since.slice(0, 10), toTimestamp(new Date(Date.parse(until) - 1)).slice(0, 10)];
}

export function describePeriod(period: Period): string {
  return periodDays(period).join(' to ');
}

/** Whole seconds in UTC, as GitHub writes them, so that timestamps sort as text. */
export function toTimestamp(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, 'Z');
}

function readRange(text: string, defaultEnd: string, now: Date): Period {
  const [since, ...rest] = text.split('..');
  try {
    return parsePeriod({ since, until: rest.join('..') || defaultEnd }, now);
  } catch (cause) {
    throw new UsageError(`--baseline "${text}" is not an earlier period.`, {
      hint: 'Write previous, none, or two dates such as 2026-01-01..2026-01-31.',
      cause,
    });
  }
}

function parseMoment(text: string, end: keyof Period, now: Date): Date {
  const words = text.trim().toLowerCase();
  const moment = words === 'now' ? now : (spanBefore(words, now) ?? parseDate(words, end));
  const year = moment?.getUTCFullYear() ?? Number.NaN;
  if (moment && year >= 1970 && year <= 9999) return moment;
  throw new UsageError(`--${end} "${text}" is not a period or a date.`, {
    hint: 'Write it like "2 weeks", 14d, 2026-03-01 or 2026-03-01T09:00:00Z.',
  });
}

function spanBefore(words: string, now: Date): Date | undefined {
  const [, amount, unit] = SPAN.exec(words) ?? [];
  if (!amount || !unit) return undefined;
  const count = /\d/.test(amount) ? Number(amount) : 1;
  const length = UNIT_LENGTHS[unit.charAt(0)];
  if (length) return new Date(now.getTime() - count * length);
  return monthsBefore(unit.startsWith('y') ? count * 12 : count, now);
}

function monthsBefore(months: number, now: Date): Date {
  const date = new Date(now);
  date.setUTCMonth(date.getUTCMonth() - months);
  // A month before 31 March is the end of February, not the start of March.
  if (date.getUTCDate() !== now.getUTCDate()) date.setUTCDate(0);
  return date;
}

function parseDate(words: string, end: keyof Period): Date | undefined {
  const [, day, time, zone] = DATE.exec(words) ?? [];
  const midnight = new Date(`${day}T00:00:00Z`);
  // `Date` would read 30 February as a day in March.
  if (Number.isNaN(midnight.getTime()) || !toTimestamp(midnight).startsWith(`${day}`)) {
    return undefined;
  }
  const moment = new Date(`${day}T${time?.slice(1) ?? '00:00'}${zone?.toUpperCase() ?? 'Z'}`);
  return end === 'until' && !time ? new Date(moment.getTime() + DAY) : moment;
}
