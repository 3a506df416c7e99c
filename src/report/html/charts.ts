import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { Bar, Chart, TableBlock, TimePoint } from '../document.js';
import { decimal, meanText, NO_DATA, percent, whole } from '../numbers.js';
import { plainText, type Rich } from '../rich-text.js';

// Widths are percentages and heights are pixels, so a chart fits any screen and its text keeps
// its size.
const TIMELINE = { top: 12, bottom: 172, left: 4 };

/** A table's rows, each with its labelled cells and its bar if the table has a chart. */
export function layOutTable({ columns, rows, chart }: TableBlock) {
  const drawn = chart && layOutBars(chart);
  // On a phone, a column of long texts takes a card's whole width.
  const isWide = columns.map((_, at) => rows.some((row) => plainText(row[at] ?? []).length > 14));
  return {
    first: columns[0],
    others: columns.slice(1),
    axis: drawn?.axis ?? null,
    // With few columns, a figure and its detail fit on one line.
    roomy: columns.length <= 3 && rows.every((row) => row.slice(1).every(isShort)),
    // A phone has room for three columns of text. With more, each row becomes a small card.
    stacks: chart !== null || columns.length > 3,
    rows: rows.map(([head, ...cells], index) => ({
      head,
      bar: drawn?.bars[index] ?? null,
      cells: cells.map((text, column) => ({
        text,
        label: columns[column + 1],
        wide: isWide[column + 1],
      })),
    })),
  };
}

export function layOutTimeline(points: TimePoint[]) {
  const { top, bottom, left } = TIMELINE;
  const y = scaleLinear([0, largest(points.map(({ rate }) => rate))], [bottom, top])
    .nice(4)
    .clamp(true);
  const at = (value: number | null) => y(value ?? 0).toFixed(1);
  const step = (100 - left) / points.length;
  return {
    hasBaseline: points.some(({ muted }) => muted),
    ticks: y.ticks(4).map((tick) => ({ y: at(tick), label: whole(tick) })),
    left: `${left}%`,
    points: points.map(({ label, rate, muted }, index) => ({
      label,
      muted,
      // A phone has room for about four labels.
      minor: index % Math.ceil(points.length / 4) !== 0,
      x: `${(left + step * (index + 0.5)).toFixed(2)}%`,
      title: `${label}: ${meanText(rate)}`,
      mark: rate.value !== null && {
        y: at(rate.value),
        low: at(rate.low),
        high: at(rate.high),
        runsOff: runsOff(y, rate.high),
      },
    })),
  };
}

function layOutBars({ label, unit, bars, target, paired = false }: Chart) {
  const x = scaleLinear([0, largest(bars)], [0, 100])
    .nice(4)
    .clamp(true);
  const at = (value: number) => `${x(value).toFixed(2)}%`;
  const isCount = unit === 'number' && bars.every(({ value }) => Number.isInteger(value));
  const inWords = (value: number) => {
    if (unit === 'share') return percent(value);
    return isCount ? whole(value) : decimal(value);
  };
  const ticks = x.ticks(3).map((tick) => ({
    x: at(tick),
    label: unit === 'share' ? `${whole(100 * tick)}%` : whole(tick),
  }));
  return {
    axis: { label, ticks, paired, target: target !== undefined && percent(target) },
    bars: bars.map(({ value, low, high, muted = false }) => ({
      muted,
      ticks,
      width: at(value ?? 0),
      target: target !== undefined && at(target),
      interval: low !== null &&
        high !== null && { low: at(low), high: at(high), runsOff: runsOff(x, high) },
      title: `${label}: ${describe({ value, low, high }, inWords)}`,
    })),
  };
}

function describe({ value, low, high }: Bar, inWords: (value: number) => string): string {
  if (value === null) return NO_DATA;
  const range = low === null || high === null ? '' : `, from ${inWords(low)} to ${inWords(high)}`;
  return `${inWords(value)}${range}`;
}

/** The end of the axis. One very wide interval must not squash the rest, so it may run off. */
function largest(bars: Bar[]): number {
  const known = bars.filter(({ value }) => value !== null);
  const highs = known.map(({ value, high }) => high ?? value ?? 0).sort((a, b) => a - b);
  const typical = highs[Math.floor(highs.length / 2)] ?? 0;
  const room = Math.max(typical, ...known.map(({ value }) => 1.5 * (value ?? 0)));
  const highest = highs.at(-1) ?? 0;
  return (highest > 2 * room ? room : highest) || 1;
}

function runsOff(scale: ScaleLinear<number, number>, high: number | null): boolean {
  return (high ?? 0) > Math.max(...scale.domain());
}

function isShort(cell: Rich): boolean {
  return plainText(cell).length <= 60;
}
