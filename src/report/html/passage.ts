import Handlebars from 'handlebars';
import type { QuotedPassage } from '../../mine/figures/rows.js';
import { isCut } from '../../mine/rows/passages.js';
import { codeBlocksOf } from '../../text/markdown/blocks.js';
import { isSuggestion } from '../../text/markdown/prose.js';
import { whole } from '../numbers.js';
import { htmlQuote, htmlText } from './inline.js';

const DIFF_TAGS: Record<string, string> = { '+': 'ins', '-': 'del' };
// In escaped text. Code comes first, so that nothing inside it is taken for bold.
const BOLD =
  /<code>[^<]*<\/code>|(?<!\S)\*\*(?=\S)((?:[^<*\n]|<code>[^<]{0,200}<\/code>){1,300})\*\*/g;

/** A comment as it was typed. Code and bold are shown as such, and no other Markdown becomes markup. */
export function htmlComment({ text }: QuotedPassage): Handlebars.SafeString {
  const lines = text.split(/\r\n?|\n/);
  const prose = (from: number, to?: number) => {
    const words = lines.slice(from, to).join('\n').trim();
    return words && `<p>${htmlQuote(words.replace(/\n{3,}/g, '\n\n')).replace(BOLD, withBold)}</p>`;
  };
  let [html, next] = ['', 0];
  for (const block of codeBlocksOf(text)) {
    const mark = isSuggestion(block) ? ' class="suggested"' : '';
    html += `${prose(next, block.firstLine)}<pre${mark}>${htmlText(block.code)}</pre>`;
    next = block.endLine;
  }
  return new Handlebars.SafeString(html + prose(next));
}

function withBold(match: string, words: string | undefined): string {
  return words === undefined ? match : `<strong>${words}</strong>`;
}

export function htmlHunk({ text }: QuotedPassage): Handlebars.SafeString {
  const lines = text.split('\n').map((line) => {
    const tag = DIFF_TAGS[line.charAt(0)];
    return tag ? `<${tag}>${htmlText(line)}</${tag}>` : htmlText(line);
  });
  return new Handlebars.SafeString(`<pre>${lines.join('\n')}</pre>`);
}

export function htmlCutNote(passage: QuotedPassage): Handlebars.SafeString {
  const note = `<small>Cut at ${whole(passage.text.length)} of ${whole(passage.length)} characters.</small>`;
  return new Handlebars.SafeString(isCut(passage) ? note : '');
}
