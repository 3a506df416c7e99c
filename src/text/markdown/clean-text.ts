import { decodeEntities } from './blocks.js';
import { type Clutter, clutterSpans } from './clutter.js';
import { badgeRemovals, buttonRemovals, signatureRemovals } from './links.js';
import { type Markup, parseMarkup } from './parse.js';
import { applyEdits, type Edit, MASK, removal, spanOf } from './span.js';
import { tagEdits } from './tag-edits.js';

type MaskedText = Pick<Markup, 'source' | 'masked'>;

const RULE = /^[ \t]{0,3}(?:-{3,}|\*{3,}|_{2,})$/;
/** Each step, after a mark that a text must have for it to find anything. Most texts have none. */
const STEPS = [
  ['://', signatureRemovals],
  ['![', badgeRemovals],
  ['](', buttonRemovals],
  ['&', entityEdits],
] as const;

/**
 * A body as Markdown that a judge or a report may see: without HTML comments, agent prompts,
 * hidden state, badges, signed links and the given clutter. Code is left as it is.
 */
export function cleanText(body: string | Markup, clutter: Clutter = {}): string {
  const markup = typeof body === 'string' ? parseMarkup(body) : body;
  const hidden = [...clutterSpans(markup, clutter), ...markup.comments].map(removal);
  let text = edit(markup, [...hidden, ...tagEdits(markup)]);
  for (const [mark, step] of STEPS) {
    if (text.masked.includes(mark)) text = edit(text, step(text.masked));
  }
  return tidy(text);
}

function edit(text: MaskedText, edits: Edit[]): MaskedText {
  if (edits.length === 0) return text;
  return { source: applyEdits(text.source, edits), masked: applyEdits(text.masked, edits) };
}

function entityEdits(text: string): Edit[] {
  return [...text.matchAll(/&#?\w{1,32};/g)].map((match) => ({
    ...spanOf(match),
    text: decodeEntities(match[0]).replace('\u00a0', ' '),
  }));
}

/** Drops the blank lines, empty quotes and outer rules that the edits leave behind. */
function tidy({ source, masked }: MaskedText): string {
  const masks = masked.split('\n');
  const lines: { text: string; number: number; isCode: boolean }[] = [];
  for (const [number, text] of source.split('\n').entries()) {
    const isCode = masks[number]?.startsWith(MASK) ?? false;
    if (isCode || !/^[\s>]*$/.test(text)) lines.push({ text, number, isCode });
  }
  const hasWords = ({ text }: { text: string }): boolean => !RULE.test(text);
  const kept = lines.slice(lines.findIndex(hasWords), lines.findLastIndex(hasWords) + 1);
  const parts = kept.map(({ text, number, isCode }, index) => {
    const previous = kept[index - 1];
    if (!previous) return isCode ? text : text.trim();
    const breaks = Math.min(number - previous.number, isCode && previous.isCode ? Infinity : 2);
    return '\n'.repeat(breaks) + (isCode ? text : text.trimEnd());
  });
  return parts.join('');
}
