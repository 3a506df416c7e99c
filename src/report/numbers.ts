import type { Rate } from '../util/statistics/intervals.js';
import { counted } from '../util/text.js';
import { aside, type Rich, rich, strong } from './rich-text.js';

export const NO_DATA = 'no data';
const MOST_DIGITS = 6;

/** Never rounds something to nothing, or nearly all to all. */
export function percent(share: number, digits = 0): string {
  const text = (100 * share).toFixed(digits);
  const hides = (Number(text) === 0 && share > 0) || (Number(text) === 100 && share < 1);
  return hides ? percent(share, digits + 1) : `${text}%`;
}

export function decimal(value: number): string {
  if (value === 0) return '0';
  return value < 0.01 ? value.toPrecision(2) : value.toFixed(2);
}

export function whole(count: number): string {
  return count.toLocaleString('en-US');
}

export function pulls(count: number): string {
  return counted(count, 'PR');
}

/** "12 of 40 PRs". */
export function outOf({ count, of }: Pick<Rate, 'count' | 'of'>, singular: string): string {
  return `${whole(count)} of ${counted(of, singular)}`;
}

/** "17–47%". Both ends have the digits that it takes to tell them apart. */
export function shareRange({ low, high }: Rate): string {
  if (low === null || high === null) return NO_DATA;
  return `${range(100 * low, 100 * high, 0)}%`;
}

/** "0.92–1.85". */
export function meanRange({ low, high }: Rate): string {
  return low === null || high === null ? NO_DATA : range(low, high, 2);
}

/** "30%, 17–47%", to follow its counts in brackets. */
export function shareText(rate: Rate): string {
  return rate.value === null ? NO_DATA : `${percent(rate.value)}, ${shareRange(rate)}`;
}

/** "1.31 (47 in 36 PRs, 0.92–1.85)". */
export function meanText(rate: Rate): string {
  return rate.value === null ? NO_DATA : `${decimal(rate.value)} ${meanDetail(rate)}`;
}

export function shareCell(rate: Rate): Rich {
  if (rate.value === null) return [NO_DATA];
  const detail = `(${whole(rate.count)} of ${whole(rate.of)}, ${shareRange(rate)})`;
  return rich`${strong(percent(rate.value))} ${aside(detail)}`;
}

export function meanCell(rate: Rate): Rich {
  if (rate.value === null) return [NO_DATA];
  return rich`${strong(decimal(rate.value))} ${aside(meanDetail(rate))}`;
}

/** "3 missed, 1 not seen": the counts above zero. */
export function breakdown<Key extends string>(
  counts: Record<Key, number>,
  labels?: Record<NoInfer<Key>, string>,
): string {
  const parts = (Object.keys(counts) as Key[])
    .filter((key) => counts[key] > 0)
    .map((key) => `${whole(counts[key])} ${labels?.[key] ?? key}`);
  return parts.join(', ') || 'none';
}

function meanDetail(rate: Rate): string {
  return `(${whole(rate.count)} in ${pulls(rate.of)}, ${meanRange(rate)})`;
}

function range(low: number, high: number, digits: number): string {
  const [from, to] = [low, high].map((end) => (end === 0 ? '0' : end.toFixed(digits)));
  const isBlurred = high - low < 3 * 10 ** -digits && digits < MOST_DIGITS;
  return isBlurred ? range(low, high, digits + 1) : `${from}–${to}`;
}
