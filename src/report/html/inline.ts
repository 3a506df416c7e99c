import Handlebars from 'handlebars';
import { printable } from '../../util/text.js';
import { CODE_SPAN, type Inline, joined, type Rich } from '../rich-text.js';
import { addressOf } from '../row-query.js';
import { webUrl } from '../web-url.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const RANGE_OR_DATE = /\b[\d.]{1,9}–[\d.]{1,9}%?|\b\d{4}-\d\d-\d\d\b/g;

export function htmlRich(line: Rich | string): Handlebars.SafeString {
  return new Handlebars.SafeString(htmlLine(joined([line])));
}

function htmlLine(line: Rich): string {
  return line.map(htmlInline).join('');
}

function htmlInline(inline: Inline): string {
  if (typeof inline === 'string') return htmlProse(inline);
  const text = htmlText(inline.text);
  switch (inline.kind) {
    case 'strong':
      return `<strong>${htmlLine(inline.parts)}</strong>`;
    case 'code':
      return `<code>${text}</code>`;
    case 'aside':
      return `<small>${htmlLine(inline.parts).replace(/^\((.*)\)$/, '$1')}</small>`;
    case 'rows':
      return `<a href="${htmlText(addressOf(inline.query))}" data-count="${inline.count}">${text}</a>`;
    case 'badge':
      return `<span class="badge ${inline.tone}">${text}</span>`;
    case 'quote':
      return htmlQuote(inline.text);
    case 'link': {
      const url = webUrl(inline.url);
      return url ? `<a href="${htmlText(url)}">${text}</a>` : text;
    }
  }
}

/** Someone else's words, with their `code spans` shown as code. */
export function htmlQuote(text: string): string {
  return text
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? `<code>${htmlText(part)}</code>` : htmlText(part)))
    .join('');
}

function htmlProse(text: string): string {
  return htmlText(text).replace(RANGE_OR_DATE, '<span class="unbroken">$&</span>');
}

/** For text and for attributes in double quotes. It escapes no more than that takes, to save bytes. */
export function htmlText(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark);
}
