import { type Element, isVoid } from './html.js';
import { isBadge } from './links.js';
import type { Markup } from './parse.js';
import { type Edit, removal } from './span.js';

/** What stands for the opening and the closing tag. Other tags leave nothing. */
const MARKDOWN_FOR: Record<string, [string, string]> = {
  b: ['**', '**'],
  strong: ['**', '**'],
  code: ['`', '`'],
  s: ['~~', '~~'],
  del: ['~~', '~~'],
  br: ['\n', ''],
  li: ['- ', '\n'],
  td: ['', ' '],
  th: ['', ' '],
};
const BLOCK = /^(?:blockquote|details|div|h\d|hr|p|pre|summary|tr)$/;
const NEEDS_NO_CLOSING = /^(?:blockquote|details|summary|li|p|t[dhr]|thead|tbody)$/;

/** Edits that put Markdown in the place of each HTML tag. */
export function tagEdits({ elements, strayTags }: Markup): Edit[] {
  return [...strayTags.map(removal), ...elements.flatMap(editsFor)];
}

function editsFor(element: Element): Edit[] {
  const { start, innerStart, innerEnd, end } = element;
  if (element.name === 'picture' && innerEnd < end) return [removal(element)];
  if (isNamedInProse(element)) return [];
  const [before, after] = markdownFor(element);
  const opening = { start, end: innerStart, text: before };
  return innerEnd < end ? [opening, { start: innerEnd, end, text: after }] : [opening];
}

/** As in "wrap it in a <div>". */
function isNamedInProse(element: Element): boolean {
  const isBare = Object.keys(element.attribs).length === 0 && element.innerEnd === element.end;
  return isBare && !isVoid(element) && !NEEDS_NO_CLOSING.test(element.name);
}

function markdownFor({ name, attribs, innerEnd, end }: Element): [string, string] {
  const { href, src = '', alt = '' } = attribs;
  if (name === 'img') return [src === '' || isBadge(src, alt) ? '' : `![${alt}](${src})`, ''];
  if (name === 'a') return href && innerEnd < end ? ['[', `](${href})`] : ['', ''];
  return MARKDOWN_FOR[name] ?? (BLOCK.test(name) ? ['\n', '\n'] : ['', '']);
}
