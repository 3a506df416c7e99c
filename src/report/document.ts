import type { Rate } from '../util/statistics/intervals.js';
import { joined, type Rich, type RichPart, rich } from './rich-text.js';

/** What a report says, in no format yet. */
export interface ReportDocument {
  title: string;
  scope: Rich;
  /** Says how the report was narrowed, above everything else. */
  banner: Rich | null;
  warnings: Rich[];
  /** Why there are no figures, if there are none. */
  nothing: Rich | null;
  summary: Summary | null;
  sections: ReportSection[];
  method: ReportSection | null;
  written: string;
}

/** The first screen. */
export interface Summary {
  lead: Lead;
  answers: SummaryAnswer[];
  /** The questions that the figures cannot answer, which get one line each. */
  open: SummaryAnswer[];
  panels: Panel[];
}

export interface Lead {
  /** The lead figure, and then its serious part. */
  figures: { value: string; label: string }[];
  meaning: Rich;
  trust: Rich;
}

export interface SummaryAnswer {
  question: string;
  verdict: Rich;
  detail: Rich;
  isOpen: boolean;
  /** The id of the section that holds the evidence, if there is any. */
  section: string | null;
  /** What to run next. Only the terminal shows it here, since its reader runs commands. */
  command: Rich | null;
}

export interface Panel {
  id: 'worst' | 'best';
  title: string;
  quotes: Quotation[];
  /** Those that are folded away. */
  more: { summary: string; quotes: Quotation[] } | null;
}

/** Someone's own words, over a line with the link to them. */
export interface Quotation {
  text: Rich;
  source: Rich;
}

export interface ReportSection {
  id: string;
  title: string;
  blocks: ReportBlock[];
}

export type ReportBlock =
  | { type: 'paragraph' | 'note' | 'heading'; text: Rich }
  | { type: 'list'; items: Rich[] }
  | { type: 'quotes'; items: Quotation[] }
  | { type: 'fold'; summary: string; blocks: ReportBlock[] }
  | { type: 'timeline'; label: string; points: TimePoint[] }
  | TableBlock;

export interface TableBlock {
  type: 'table';
  columns: string[];
  rows: Rich[][];
  /** One bar for each row. Formats that can draw put them after the first column. */
  chart: Chart | null;
}

export interface Chart {
  label: string;
  unit: 'number' | 'share';
  bars: Bar[];
  /** A value to mark with a line. */
  target?: number;
  /** The rows belong together two by two. */
  paired?: boolean;
}

export interface Bar extends Pick<Rate, 'value' | 'low' | 'high'> {
  muted?: boolean;
}

export interface TimePoint {
  label: string;
  rate: Rate;
  muted: boolean;
}

/** How much of each list a format has room for. */
export interface Room {
  rows: number;
  examples: number;
}

type Maybe<T> = T | false | null;

export function section(
  id: string,
  title: string,
  blocks: Maybe<ReportBlock | ReportBlock[]>[],
): ReportSection {
  return { id, title, blocks: present(blocks).flat() };
}

export function paragraph(text: RichPart): ReportBlock {
  return { type: 'paragraph', text: joined([text]) };
}

export function note(text: RichPart): ReportBlock {
  return { type: 'note', text: joined([text]) };
}

export function heading(text: RichPart): ReportBlock {
  return { type: 'heading', text: joined([text]) };
}

export function fold(summary: string, blocks: Maybe<ReportBlock | ReportBlock[]>[]): ReportBlock[] {
  const inner = present(blocks).flat();
  return inner.length === 0 ? [] : [{ type: 'fold', summary, blocks: inner }];
}

export function list(items: Rich[]): ReportBlock[] {
  return items.length === 0 ? [] : [{ type: 'list', items }];
}

/** No rows make no table, and a column whose name is null is left out. */
export function table(
  columns: (string | null)[],
  rows: RichPart[][],
  chart: Chart | null = null,
): ReportBlock[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) =>
    row.filter((_, index) => columns[index] !== null).map((cell) => joined([cell])),
  );
  return [{ type: 'table', columns: present(columns), rows: cells, chart }];
}

/** Says so if a list was cut short. */
export function cutNote(shown: number, total: number, plural: string): ReportBlock[] {
  return shown < total ? [note(rich`This lists ${shown} of ${total} ${plural}.`)] : [];
}

export function present<T>(values: Maybe<T>[]): T[] {
  return values.filter((value): value is T => value !== false && value !== null);
}
