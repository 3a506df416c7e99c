import { printable } from '../util/text.js';
import { formatMarker, type Marker, withoutHtmlComments } from './markers.js';

/** GitHub refuses a comment over 65,536 characters, and the quotation and marker need room. */
export const LONGEST_ANSWER = 60_000;
export const LONGEST_QUOTATION = 4000;
const USUAL_QUOTATION = 300;

// GitHub finds mentions after it has read the Markdown, so only an invisible character stops one.
const WORD_JOINER = '\u2060';

/** Paragraphs, and the marker as the last line. */
export function markedComment(paragraphs: (string | null | undefined)[], marker: Marker): string {
  return [...paragraphs, formatMarker(marker)].filter(Boolean).join('\n\n');
}

/** Someone's words as a `>` quotation that notifies nobody, wakes no bot and hides nothing. */
export function quotation(text: string, length = USUAL_QUOTATION): string {
  const characters = [...printable(withoutHtmlComments(text))];
  const shown = characters.slice(0, length).join('').trimEnd();
  const cut = characters.length > length ? '…' : '';
  return `${shown}${cut}`
    .replaceAll('<!--', '&lt;!--')
    .replace(/@(?=\w)/g, `@${WORD_JOINER}`)
    .split('\n')
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}
