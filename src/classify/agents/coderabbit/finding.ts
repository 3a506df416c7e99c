import type { Severity } from '../../../model/finding.js';
import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import { wordsOf } from '../../../text/markdown/words.js';
import type { StatedFinding } from '../adapter.js';
import { areaNamed, boldTitleKey, grade, type Scale } from '../common/labels.js';

export const ADDRESSED = /^(?:addressed in commits? [\da-f]{7}|confirmed as addressed by )/;

export const clutter: Clutter = {
  folds:
    /^(?:(?:recent )?review (?:details|info)|committable suggestion|tools$|learnings?\b|analysis chain|supported by |verification (?:inconclusive|successful)|additional (?:context used|comments)|walkthrough|pre-merge checks|finishing touches|autofix|tips$|share$)/,
  blocks: /^(?:walkthrough|pre_merge_checks_walkthrough|finishing_touch_checkbox|tips|suggestion)$/,
  lines: new RegExp(`${ADDRESSED.source}|^committable suggestion skipped`),
};

const SCALE: Scale = {
  critical: 'critical',
  major: 'high',
  minor: 'medium',
  trivial: 'low',
  info: 'info',
};
const TYPE =
  /^(?:potential issue|refactor suggestion|nitpick|verification agent|codebase verification)\b/;

/** The words of each cell in the line of labels above a finding. */
type Header = string[];

/** Cells are in italics or, later, in bold. A line in bold alone is a title, whatever it says. */
export function readHeader(line: string): Header | undefined {
  const cells = line.split(/ [|·] /).map((cell) => cell.trim());
  const isSetIn = (mark: string) => (cell: string) => cell.startsWith(mark) && cell.endsWith(mark);
  const isItalic = cells.every(isSetIn('_'));
  if (!isItalic && !cells.every(isSetIn('**'))) return undefined;
  const header = cells.map(wordsOf);
  const isTyped = (isItalic || cells.length > 1) && header.some((cell) => TYPE.test(cell));
  return isTyped || headerSeverity(header) !== 'unknown' ? header : undefined;
}

export function headerSeverity(header: Header): Severity {
  const graded = header.map((cell) => grade(SCALE, cell)).find((level) => level !== 'unknown');
  return graded ?? (header.some((cell) => cell.startsWith('nitpick')) ? 'low' : 'unknown');
}

/** Reads one finding from its headers on. There can be none, or one for each of two types. */
export function readFinding(source: string): StatedFinding {
  const lines = source.split('\n');
  const start = lines.findIndex((line) => !isHidden(line) && !readHeader(line));
  const header = lines.slice(0, Math.max(start, 0)).flatMap((line) => readHeader(line) ?? []);
  const rest = start < 0 ? '' : lines.slice(start).join('\n');
  // A check that ends without a conclusion has its only words inside the analysis.
  const text = cleanText(rest, clutter) || cleanText(rest);
  const severity = headerSeverity(header);
  return { text, severity, ...areaNamed(header.join(' ')), ...boldTitleKey(text) };
}

function isHidden(line: string): boolean {
  return /^(?:<!--[^<>]*-->)?$/.test(line.trim());
}
