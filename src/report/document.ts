import type { Rate } from '../util/statistics/intervals.js';
import { joined, quote, type Rich, type RichPart, rich } from './rich-text.js';

/** What a report says, in no format yet. */
export interface ReportDocument {
  title: string;
  scope: Rich;
  /** Says how the report was narrowed, above everything else. */
  banner?: Rich | null;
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
  /** Blocks above the key figures, such as a `leadFigure`. */
  opening?: ReportBlock[];
  keyFigures: KeyFigure[];
  answers: SummaryAnswer[];
  /** Blocks under the answers, such as `panels` of quotations. */
  closing?: ReportBlock[];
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

export interface SummaryAnswer {
  question: string;
  answer: string | Rich;
  detail: Rich;
  /** The id of the section that holds the evidence, if there is any. */
  section: string | null;
}

export interface ReportSection {
  id: string;
  title: string;
  blocks: ReportBlock[];
}

export type ReportBlock =
  | { type: 'paragraph' | 'note' | 'heading' | 'banner'; text: Rich }
  | { type: 'lead'; value: string; label: string; detail: Rich }
  | { type: 'panels'; panels: { title: string; blocks: ReportBlock[] }[] }
  | { type: 'list'; items: Rich[] }
  | { type: 'quotes'; items: { text: Rich; source: Rich }[] }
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

/** A line that limits what follows, such as "Only CodeRabbit is counted". */
export function banner(text: RichPart): ReportBlock {
  return { type: 'banner', text: joined([text]) };
}

/** One large figure, its name, and what it means. */
export function leadFigure(value: string, label: string, detail: RichPart): ReportBlock {
  return { type: 'lead', value, label, detail: joined([detail]) };
}

/** Someone's own words, over a line with the link to them. */
export function quotation(words: string, source: RichPart): ReportBlock {
  return { type: 'quotes', items: [{ text: [quote(words)], source: joined([source]) }] };
}

/** Titled groups of blocks, side by side where there is room. An empty one is left out. */
export function panels(...groups: { title: string; blocks: ReportBlock[] }[]): ReportBlock[] {
  const filled = groups.filter(({ blocks }) => blocks.length > 0);
  return filled.length === 0 ? [] : [{ type: 'panels', panels: filled }];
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
