import { stringify } from 'csv-stringify/sync';
import { printable } from '../../util/text.js';

export type Cell = string | number | boolean | null;

// A spreadsheet runs a cell that starts like this, in some even after spaces or in full width.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^\t/;

/** One CSV record, in which no text can act as a formula or control a terminal. */
export function csvLine(cells: Cell[]): string {
  return stringify([cells], {
    record_delimiter: 'windows',
    quoted_match: /[\n\t;]/,
    cast: { boolean: String, string: (text) => printable(text).replace(FORMULA, "'$&") },
  });
}
