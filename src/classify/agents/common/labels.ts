import type { Area, Severity } from '../../../model/finding.js';
import { wordsOf } from '../../../text/markdown/words.js';
import type { StatedFinding } from '../adapter.js';

/** A bot's labels, in lower case, and what they mean to us. */
export type Scale = Readonly<Record<string, Severity>>;

export const WORD_SCALE: Scale = {
  critical: 'critical',
  high: 'high',
  medium: 'medium',
  low: 'low',
};
export const PRIORITY_SCALE: Scale = { p0: 'critical', p1: 'high', p2: 'medium', p3: 'low' };

export function grade(scale: Scale, label: string | undefined): Severity {
  const name = label?.toLowerCase() ?? '';
  return (Object.hasOwn(scale, name) && scale[name]) || 'unknown';
}

const AREA_LABELS: [Area, RegExp][] = [
  ['security', /\bsecurity\b/i],
  ['performance', /\bperformance\b/i],
  ['maintainability', /\b(?:maintainability|complexity|code-quality|typo)\b/i],
  ['correctness', /\b(?:correctness|reliability|stability|bug_risk)\b/i],
];

/** The area that a bot's category names, if any. */
export function areaNamed(label: string): Pick<StatedFinding, 'area'> {
  const area = AREA_LABELS.find(([, names]) => names.test(label))?.[0];
  return area ? { area } : {};
}

/** A title reduced to what stays the same when a bot repeats it in another layout. */
export function titleKey(title: string | undefined): Pick<StatedFinding, 'key'> {
  const key = wordsOf(title ?? '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  return key === '' ? {} : { key };
}

/** The key of a clean text that begins with a bold title. */
export function boldTitleKey(text: string): Pick<StatedFinding, 'key'> {
  return titleKey(/^\*\*(.{1,400}?)\*\*[ \t]*(?:\n|$)/.exec(text)?.[1]);
}

/** A title in bold above its text, whichever way the bot set it. */
export function titled(title: string, text: string): string {
  return [title && `**${title}**`, text].filter(Boolean).join('\n\n');
}
