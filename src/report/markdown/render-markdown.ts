import type { Figures } from '../../mine/figures/figures.js';
import { excerpt } from '../../util/text.js';
import { writeDocument } from '../content/write-document.js';
import type { Room } from '../document.js';
import { type Inline, joined, type Rich, withoutRowLinks } from '../rich-text.js';
import { compileTemplate } from '../templates.js';
import { markdownCode, markdownLink, markdownQuote, markdownText } from './escape.js';

/** An issue holds 65,536 characters. The rest is left for whoever posts it. */
const LONGEST_REPORT = 64_000;
/** `length` is the most characters of one text. */
const ROOMS: (Room & { length: number })[] = [
  { rows: 15, examples: 3, length: 1000 },
  { rows: 10, examples: 2, length: 1000 },
  { rows: 6, examples: 1, length: 600 },
  { rows: 2, examples: 1, length: 300 },
];
const SHORTEST_TEXT = 150;

/** For GitHub. Lists get shorter, and say so, until the report fits in an issue. */
export function renderMarkdown(figures: Figures): string {
  for (const room of ROOMS) {
    const markdown = render({ ...writeDocument(figures, room), cut: false }, room.length);
    if (markdown.length <= LONGEST_REPORT) return markdown;
  }
  const firstScreen = { ...writeDocument(figures, { rows: 1, examples: 1 }), sections: [] };
  return render({ ...firstScreen, cut: true }, SHORTEST_TEXT);
}

function render(document: object, length: number): string {
  const rich = (line: Rich | string) =>
    withoutRowLinks(joined([line]))
      .map((inline) => markdownInline(inline, length))
      .join('')
      .trim();
  const helpers = { rich, text: rich };
  const markdown = compileTemplate('report.md.hbs', helpers, { noEscape: true })(document);
  return `${markdown.replace(/\n{3,}/g, '\n\n').trim()}\n`;
}

function markdownInline(inline: Inline, length: number): string {
  if (typeof inline === 'string') {
    const [before, after] = [/^\s/.test(inline), /\S\s+$/.test(inline)];
    return `${before ? ' ' : ''}${markdownText(excerpt(inline, length))}${after ? ' ' : ''}`;
  }
  const text = excerpt(inline.text, length);
  switch (inline.kind) {
    case 'strong':
    case 'badge':
      return `**${markdownText(text)}**`;
    case 'code':
      return markdownCode(text);
    case 'quote':
      return markdownQuote(text);
    case 'aside':
    case 'rows':
      return markdownText(text);
    case 'link':
      return markdownLink(text, inline.url);
  }
}
