import { cleanText } from './clean-text.js';
import { parseMarkup } from './parse.js';
import { applyEdits, MASK, removal } from './span.js';

const MASKED_RUN = new RegExp(`${MASK}+`, 'g');

/** What the writer put outside quotes and code, with its HTML comments and tags: for markers. */
export function ownText(body: string): string {
  const { masked, lines, elements } = parseMarkup(body);
  const quotes = elements.filter(
    ({ name, innerEnd, end }) => /^(?:blockquote|code|pre)$/.test(name) && innerEnd < end,
  );
  const borrowed = [...lines.filter(({ quoted, inCode }) => quoted || inCode), ...quotes];
  return applyEdits(masked, borrowed.map(removal)).replace(MASKED_RUN, ' ');
}

/** The words that a reader sees outside quotes and code, with their Markdown marks and links. */
export function proseOf(body: string): string {
  return cleanText(ownText(body));
}
