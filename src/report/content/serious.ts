// Every count of gaps comes with its serious ones. Figures from the first release lack them.

import type { Rate } from '../../util/statistics/intervals.js';
import { meanCell, type RateRows, whole } from '../numbers.js';
import { aside, joined, type Rich, rich, rowsLink } from '../rich-text.js';
import type { RowQuery } from '../row-query.js';

/** "3 serious", leading to the serious ones among `rows`. */
export function seriousCount(count: number, rows?: RowQuery): Rich {
  return [rowsLink(count, rows && { ...rows, serious: true }, `${whole(count)} serious`)];
}

/** A cell that counts gaps, followed by how many of them are serious. */
export function withSerious(cell: Rich, serious: number | undefined, rows?: RowQuery): Rich {
  return joined(
    [cell, serious !== undefined && aside(rich`· ${seriousCount(serious, rows)}`)],
    ' ',
  );
}

export function gapsCell(rate: Rate, serious: number | undefined, rows: RateRows = {}): Rich {
  return withSerious(meanCell(rate, rows), rate.count > 0 ? serious : undefined, rows.count);
}
