import type { Rate } from '../util/statistics/intervals.js';
import { joined, type Part, type Rich, rich } from './rich-text.js';

/** What a report says, in no format yet. */
export interface ReportDocument {
  title: string;
  scope: Rich;
  warnings: Rich[];
  /** Why there are no figures, if there are none. */
  nothing: Rich | null;
  summary: Summary | null;
  sections: Section[];
  method: Section | null;
  written: string;
}

/** The first screen. */
export interface Summary {
  keyFigures: KeyFigure[];
  answers: Answer[];
  /** Retro agreement and verdict mismatches, where there are any. */
  checks: Rich[];
  /** Who made the labels, and what a range means. */
  smallPrint: Rich;
}

export interface KeyFigure {
  value: string;
  label: string;
  /** The value and the label as a sentence. */
  sentence: string;
  detail: Rich;
}

export interface Answer {
  question: string;
  answer: string;
  detail: Rich;
  /** The id of the section that holds the evidence, if there is any. */
  section: string | null;
}

export interface Section {
  id: string;
  title: string;
  blocks: Block[];
}

export type Block =
  | { type: 'paragraph' | 'note' | 'heading'; text: Rich }
  | { type: 'list'; items: Rich[] }
  | { type: 'quotes'; items: { text: Rich; source: Rich }[] }
  | { type: 'fold'; summary: string; blocks: Block[] }
  | { type: 'timeline'; label: string; points: TimePoint[] }
  | Table;

export interface Table {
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

export function section(id: string, title: string, blocks: Maybe<Block | Block[]>[]): Section {
  return { id, title, blocks: present(blocks).flat() };
}

export function paragraph(text: Part): Block {
  return { type: 'paragraph', text: joined([text]) };
}

export function note(text: Part): Block {
  return { type: 'note', text: joined([text]) };
}

export function heading(text: Part): Block {
  return { type: 'heading', text: joined([text]) };
}

export function fold(summary: string, blocks: Maybe<Block | Block[]>[]): Block[] {
  const inner = present(blocks).flat();
  return inner.length === 0 ? [] : [{ type: 'fold', summary, blocks: inner }];
}

export function list(items: Rich[]): Block[] {
  return items.length === 0 ? [] : [{ type: 'list', items }];
}

/** No rows make no table, and a column whose name is null is left out. */
export function table(
  columns: (string | null)[],
  rows: Part[][],
  chart: Chart | null = null,
): Block[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) =>
    row.filter((_, index) => columns[index] !== null).map((cell) => joined([cell])),
  );
  return [{ type: 'table', columns: present(columns), rows: cells, chart }];
}

/** Says so if a list was cut short. */
export function cutNote(shown: number, total: number, plural: string): Block[] {
  return shown < total ? [note(rich`This lists ${shown} of ${total} ${plural}.`)] : [];
}

export function present<T>(values: Maybe<T>[]): T[] {
  return values.filter((value): value is T => value !== false && value !== null);
}
