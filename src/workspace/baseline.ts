import { UsageError } from '../util/errors.js';
import { type Period, parsePeriod, previousPeriod } from './period.js';

/** Reads `previous`, `none`, `FROM..TO`, or a start from which it runs up to the period. */
export function parseBaseline(text: string, period: Period, now: Date): Period | null {
  const word = text.trim().toLowerCase();
  if (word === 'none') return null;
  if (word === 'previous') return previousPeriod(period);

  const baseline = readRange(text, period.since, now);
  if (baseline.until <= period.since) return baseline;
  throw new UsageError(`--baseline "${text}" does not end before the period starts.`, {
    hint: `The period starts at ${period.since}.`,
  });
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
