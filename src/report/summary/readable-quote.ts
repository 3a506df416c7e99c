import { quoted } from '../../mine/pulls/quotes.js';
import { CODE_SPAN } from '../rich-text.js';

/** A bullet, an emoji or a grade, such as "[Critical]", "P2 —" or "nit:". */
const BADGES =
  /^(?:(?:[-*•]\s|\d\.\s|\p{Extended_Pictographic}\ufe0f?|\[[\w -]{1,20}\]|P\d\b(?: \([\w ]{1,20}\))?|[a-z]{3,10}:\s)[\s:—–-]*)+/iu;
/** `quoted` writes a suggestion block in this way. */
const SUGGESTION = /\s*Suggests (?:`[^`]*`|removing these lines\.|\.\.\.)|\s*Suggests\.\.\.$/g;
/** Up to the last end of a sentence that lies outside code. */
const WHOLE_SENTENCES = /^(?:`[^`]*`|[^`])*(?<!\b(?:e\.g|i\.e|vs|\d)|\.)[.!?][)"”]?(?=\s)/i;
const IS_CUT = /\.\.\.`?$/;
/** A first sentence that is shorter is often only a lead-in, such as "This is wrong." */
const SHORTEST_START = 100;
const LONGEST_QUOTE = 320;
/** How far into a comment a later point is looked for. */
const SEARCHED = 2000;
const FEWEST_LETTERS = 15;

/** A finding's `start` is short, so where it was cut, its whole `comment` lets it run on. */
export function runOn(start: string, comment: string | undefined): string {
  if (comment === undefined || !IS_CUT.test(start)) return start;
  const all = quoted(comment, SEARCHED);
  const at = all.indexOf(start.replace(IS_CUT, ''));
  return at < 0 ? start : quoted(all.slice(at), LONGEST_QUOTE);
}

/**
 * The start of a comment as it reads best out of its place: no badge or suggestion block, and whole
 * sentences where it has them. Null if that leaves too few words to stand alone.
 */
export function readableQuote(start: string): string | null {
  const words = start.replace(SUGGESTION, '').replace(BADGES, '').trim();
  const whole = IS_CUT.test(words) ? WHOLE_SENTENCES.exec(words)?.[0] : undefined;
  const text = whole && whole.length >= SHORTEST_START ? whole : words;
  const prose = text.split(CODE_SPAN).filter((_, at) => at % 2 === 0);
  const letters = prose.join(' ').replace(/https?:\S+|\P{L}/gu, '').length;
  return letters >= Math.max(FEWEST_LETTERS, text.length / 4) ? text : null;
}
