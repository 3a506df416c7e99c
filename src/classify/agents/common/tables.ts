import type { Line, Markup } from '../../../text/markdown/parse.js';
import { wordsOf } from '../../../text/markdown/words.js';

/** A row of a Markdown table. */
export interface TableRow {
  line: Line;
  /** The source of each cell, by the `wordsOf` its column's title. */
  cells: Map<string, string>;
}

const DELIMITER_ROW = /^[>|:\s]*-[-|:\s]*$/;
const FINDINGS_COLUMN =
  /^(?:\w+ )?(?:finding|issue|problem|concern|observation|suggestion)s?(?: found)?$/;
const EMPTY_CELL =
  /^(?:[\W\d]*|\(?(?:none|nothing|n\/a|ok|clean|lgtm|(?:no|0) (?:\w+ ){0,2}(?:issue|problem|finding|concern|comment|bug|suggestion|observation)s?)(?: (?:found|identified|noted|to report))?[.)]{0,2})$/u;

/** The rows of every table outside code, without the titles. */
export function tableRows({ lines, masked }: Markup): TableRow[] {
  if (!masked.includes('|')) return [];
  const rows: TableRow[] = [];
  let titles: string[] | undefined;
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    if (!line.visible.includes('|')) titles = undefined;
    else if (titles) rows.push(rowOf(line, titles));
    else if (above && DELIMITER_ROW.test(line.visible)) titles = cellsOf(above).map(wordsOf);
  }
  return rows;
}

/** The cell under the first title that matches. */
export function cellUnder({ cells }: TableRow, title: RegExp): string | undefined {
  return [...cells].find(([words]) => title.test(words))?.[1];
}

/** What a row says under a title such as "Issue" or "Findings", unless that is "None" or a number. */
export function findingCell(row: TableRow, title = FINDINGS_COLUMN): string | undefined {
  const cell = cellUnder(row, title);
  const words = wordsOf(cell ?? '');
  // `\W` also matches the letters of other scripts.
  return EMPTY_CELL.test(words) && !/(?![a-z])\p{L}/u.test(words) ? undefined : cell;
}

function rowOf(line: Line, titles: string[]): TableRow {
  const cells = cellsOf(line);
  return { line, cells: new Map(titles.map((title, index) => [title, cells[index] ?? ''])) };
}

/** A bar in inline code, as in `a || b`, does not end a cell. */
function cellsOf({ text, visible }: Line): string[] {
  const bars = [...visible.matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  const cells = [-1, ...bars].map((start, index) =>
    text
      .slice(start + 1, bars[index])
      .replaceAll('\\|', '|')
      .trim(),
  );
  return /^[\s>]*$/.test(cells[0] ?? '') ? cells.slice(1) : cells;
}
