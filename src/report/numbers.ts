import type { Rate } from '../util/statistics/intervals.js';
import { counted } from '../util/text.js';
import { aside, joined, plainText, type Rich, rich, rowsLink, strong } from './rich-text.js';
import type { RowQuery } from './row-query.js';

/** The rows behind the two counts of a rate. */
export interface RateRows {
  count?: RowQuery | undefined;
  of?: RowQuery | undefined;
}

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

/** Like `outOf`, with each count leading to its rows. */
export function linkedOutOf(
  { count, of }: Pick<Rate, 'count' | 'of'>,
  singular: string,
  rows: RateRows,
): Rich {
  return rich`${rowsLink(count, rows.count)} of ${rowsLink(of, rows.of, counted(of, singular))}`;
}

/** "17–47%". Both ends have the digits that it takes to tell them apart. */
export function shareRange({ low, high }: Rate): string {
  if (low === null || high === null) return NO_DATA;
  return `${range(100 * low, 100 * high, 0)}%`;
}

/** "0.92–1.85". */
export function meanRange({ low, high }: Pick<Rate, 'low' | 'high'>): string {
  return low === null || high === null ? NO_DATA : range(low, high, 2);
}

/** "30%, 17–47%", to follow its counts in brackets. */
export function shareText(rate: Rate): string {
  return rate.value === null ? NO_DATA : `${percent(rate.value)}, ${shareRange(rate)}`;
}

/** "1.31 (47 in 36 PRs, 0.92–1.85)". */
export function meanText(rate: Rate): string {
  return plainText(linkedMeanText(rate, {}));
}

/** Like `meanText`, with each count leading to its rows. */
export function linkedMeanText(rate: Rate, rows: RateRows): Rich {
  return rate.value === null ? [NO_DATA] : rich`${decimal(rate.value)} ${meanDetail(rate, rows)}`;
}

export function shareCell(rate: Rate, rows: RateRows = {}): Rich {
  if (rate.value === null) return [NO_DATA];
  const detail = rich`(${rowsLink(rate.count, rows.count)} of ${rowsLink(rate.of, rows.of)}, ${shareRange(rate)})`;
  return rich`${strong(percent(rate.value))} ${aside(detail)}`;
}

export function meanCell(rate: Rate, rows: RateRows = {}): Rich {
  if (rate.value === null) return [NO_DATA];
  return rich`${strong(decimal(rate.value))} ${aside(meanDetail(rate, rows))}`;
}

/** "3 missed, 1 not seen": the counts above zero, each leading to its rows. */
export function linkedBreakdown<Key extends string>(
  counts: Record<Key, number>,
  labels: Partial<Record<NoInfer<Key>, string>>,
  queryOf: (key: NoInfer<Key>) => RowQuery,
): Rich {
  const parts = (Object.keys(counts) as Key[])
    .filter((key) => counts[key] > 0)
    .map((key) =>
      rowsLink(counts[key], queryOf(key), `${whole(counts[key])} ${labels[key] ?? key}`),
    );
  return parts.length > 0 ? joined(parts, ', ') : ['none'];
}

function meanDetail(rate: Rate, rows: RateRows): Rich {
  const of = rowsLink(rate.of, rows.of, pulls(rate.of));
  return rich`(${rowsLink(rate.count, rows.count)} in ${of}, ${meanRange(rate)})`;
}

function range(low: number, high: number, digits: number): string {
  const [from, to] = [low, high].map((end) => (end === 0 ? '0' : end.toFixed(digits)));
  const isBlurred = high - low < 3 * 10 ** -digits && digits < MOST_DIGITS;
  return isBlurred ? range(low, high, digits + 1) : `${from}–${to}`;
}
