import { UsageError } from './errors.js';

const DURATION = /^(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?)?$/i;
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

/** Seconds, from a bare number of them or from text such as `90s`, `15m` or "2 hours". */
export function parseSeconds(text: string | number, name: string): number {
  const [, amount, unit = 's'] = DURATION.exec(String(text).trim()) ?? [];
  if (amount) return Number(amount) * (UNIT_SECONDS[unit.charAt(0).toLowerCase()] ?? 1);
  throw new UsageError(`${name} "${text}" is not a duration.`, {
    hint: 'Write it like 90s, 15m or 2h. A bare number is seconds.',
  });
}

/** "45s", "12m 5s" or "1h 3m". */
export function describeSeconds(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return `${Math.floor(whole / 60)}m ${whole % 60}s`;
  return `${Math.floor(whole / 3600)}h ${Math.floor((whole % 3600) / 60)}m`;
}
