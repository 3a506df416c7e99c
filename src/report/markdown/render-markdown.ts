import type { Figures } from '../../mine/figures/figures.js';
import { excerpt } from '../../util/text.js';
import { writeDocument } from '../content/write-document.js';
import type { Room } from '../document.js';
import type { Inline, Rich } from '../rich-text.js';
import { compileTemplate } from '../templates.js';
import { markdownCode, markdownLink, markdownQuote, markdownText } from './escape.js';

/** An issue holds 65,536 characters. The rest is left for whoever posts it. */
const LONGEST_REPORT = 64_000;
const LONGEST_PART = 400;
const ROOMS: Room[] = [
  { rows: 15, examples: 3 },
  { rows: 10, examples: 2 },
  { rows: 6, examples: 1 },
  { rows: 2, examples: 1 },
];

/** For GitHub. Lists get shorter, and say so, until the report fits in an issue. */
export function renderMarkdown(figures: Figures): string {
  const helpers = { rich: markdownRich, text: (text: string) => markdownRich([text]) };
  const template = compileTemplate('report.md.hbs', helpers, { noEscape: true });
  const render = (data: object) =>
    `${template(data)
      .replace(/\n{3,}/g, '\n\n')
      .trim()}\n`;
  for (const room of ROOMS) {
    const markdown = render({ ...writeDocument(figures, room), cut: false });
    if (markdown.length <= LONGEST_REPORT) return markdown;
  }
  return render({ ...writeDocument(figures, { rows: 1, examples: 1 }), sections: [], cut: true });
}

function markdownRich(line: Rich): string {
  return line.map(markdownInline).join('').trim();
}

function markdownInline(inline: Inline): string {
  if (typeof inline === 'string') {
    const [before, after] = [/^\s/.test(inline), /\S\s+$/.test(inline)];
    return `${before ? ' ' : ''}${markdownText(excerpt(inline, LONGEST_PART))}${after ? ' ' : ''}`;
  }
  const text = excerpt(inline.text, LONGEST_PART);
  switch (inline.kind) {
    case 'strong':
    case 'badge':
      return `**${markdownText(text)}**`;
    case 'code':
      return markdownCode(text);
    case 'quote':
      return markdownQuote(text);
    case 'aside':
      return markdownText(text);
    case 'link':
      return markdownLink(text, inline.url);
  }
}
