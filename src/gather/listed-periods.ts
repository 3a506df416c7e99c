import type { ListedPeriod } from '../store/listings.js';
import { earliest, latest } from '../util/timestamps.js';
import type { Period } from '../workspace/period.js';

/** The parts of `period` that none of `listed` covers. `listed` is oldest first. */
export function unlistedParts(period: Period, listed: readonly Period[]): Period[] {
  const parts: Period[] = [];
  let reached = period.since;
  for (const { since, until } of overlapping(period, listed)) {
    if (since > reached) parts.push({ since: reached, until: since });
    reached = until;
  }
  return reached < period.until ? [...parts, { since: reached, until: period.until }] : parts;
}

/**
 * How far back a walk by time of update must go to meet every PR of the period that is new or has
 * changed. Closing is an update, so that is never before the period starts.
 */
export function walkFloor(period: Period, listed: readonly ListedPeriod[]): string {
  const walked = overlapping(period, listed).flatMap(({ watermark, ...part }) =>
    watermark === null ? [] : [{ ...part, floor: latest(watermark, part.since, period.since) }],
  );
  const unwalked = unlistedParts(period, walked).map(({ since }) => since);
  return earliest(period.until, ...unwalked, ...walked.map(({ floor }) => floor));
}

function overlapping<T extends Period>(period: Period, others: readonly T[]): T[] {
  return others.filter(({ since, until }) => since < period.until && until > period.since);
}
