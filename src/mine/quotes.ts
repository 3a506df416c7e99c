import { excerpt } from '../util/text.js';

const QUOTE_LENGTH = 200;

/** The start of a comment, on one line. */
export function quoted(text: string): string {
  const line = excerpt(text.slice(0, 20 * QUOTE_LENGTH), QUOTE_LENGTH);
  // Three dots, because one "…" would make the engine keep the whole string at two bytes a letter.
  return line.replace(/…$/, '...');
}
