import { printable } from '../../util/text.js';
import { CODE_SPAN } from '../rich-text.js';
import { webUrl } from '../web-url.js';

// GitHub finds mentions, references, addresses, emoji and formulas after it has read the
// Markdown, so no backslash stops them. An invisible character inside each does.
const JOINER = '\u2060';
const AUTOLINK_STARTS = /[@#](?=\S)|\bGH-(?=\d)|:(?=[\w/+-])|www(?=\.)/gi;
// A "!" matters only before a link, and a link can only follow the text's end.
const MARKS = /[\\`*[\]|~$]|!$|(?<![a-z\d])_|_(?![a-z\d])/gi;
const BLOCK_START = /^[#+=-]|(?<=^\d{1,9})[.)](?=\s|$)/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const PLAIN_CODE = /^[^`|\\<>@#[\]]+$/;

/** Untrusted text on one line: it makes no markup, link, mention or reference, even in a table. */
export function markdownText(text: string): string {
  return escapeLine(oneLine(text));
}

/** Like `markdownText`, but a plain `code span` in a quoted comment is still shown as code. */
export function markdownQuote(text: string): string {
  return keepingCode(text, (code) => PLAIN_CODE.test(code));
}

/**
 * A rule that a bot will read as raw text, where an escape would garble `items[0]` or `a => b`. It is
 * never put in a table. A comment's opening is still escaped, because it could forge a topic's marker.
 */
export function markdownRuleText(text: string): string {
  return keepingCode(text, (code) => !/<!--|reviewgap:/.test(code));
}

function keepingCode(text: string, isSafe: (code: string) => boolean): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) => {
      if (index % 2 === 0) return escapeLine(part);
      return isSafe(part) ? `\`${part}\`` : escapeLine(`\`${part}\``);
    })
    .join('');
}

/** A path or name as code, or as escaped text if a code span could not hold it safely. */
export function markdownCode(text: string): string {
  const line = oneLine(text);
  return PLAIN_CODE.test(line) ? `\`${line}\`` : escapeLine(line);
}

/** A link with an untrusted label and address. Anything but a web address gives the label alone. */
export function markdownLink(label: string, url: string | null): string {
  const address = webUrl(url)?.replace(/[()|\\<>`[\]$]/g, percentEncoded);
  if (!address) return markdownText(label);
  // GitHub looks for no references inside a link, so `owner/repo#1` can stay searchable.
  return `[${markdownText(label).replace(/(?<=#)\u2060(?=\d)/g, '')}](${address})`;
}

function escapeLine(line: string): string {
  return line
    .replace(AUTOLINK_STARTS, `$&${JOINER}`)
    .replace(MARKS, (mark) => (mark === '$' ? `${JOINER}\\$` : `\\${mark}`))
    .replace(/&(?=[#\w])|[<>]/g, (mark) => ENTITIES[mark] ?? mark)
    .replace(BLOCK_START, '\\$&');
}

function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).trim();
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}
