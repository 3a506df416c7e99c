import { type Line, type Markup, parseMarkup } from '../../../text/markdown/parse.js';
import { wordsOf } from '../../../text/markdown/words.js';

/** A line that a reader sees without opening a fold. */
export interface VisibleLine extends Line {
  /** As `wordsOf` gives them; never empty. */
  words: string;
}

/** A parsed comment with its phrases, among which a bot's fixed wording is looked for. */
export interface Body extends Markup {
  phrases: VisibleLine[];
}

export function parseBody(text: string): Body {
  const markup = parseMarkup(text);
  const phrases = markup.lines
    .filter(({ inCode, folded, visible }) => !inCode && !folded && visible !== '')
    .map((line) => Object.assign(line, { words: wordsOf(line.visible) }))
    .filter(({ words }) => words !== '' && !/^\[!\w+\]$/.test(words));
  return { ...markup, phrases };
}

/** The match in the first phrase that has one. */
export function says({ phrases }: Body, wording: RegExp): RegExpExecArray | undefined {
  for (const { words } of phrases) {
    const match = wording.exec(words);
    if (match) return match;
  }
  return undefined;
}

/** Notices are looked for here alone: further down, the same words may describe the change. */
export function opensWith({ phrases }: Body, wording: RegExp): boolean {
  return wording.test(phrases[0]?.words ?? '');
}

/** A heading can have a banner or two above it. */
export function headedBy({ phrases }: Body, wording: RegExp): boolean {
  return phrases.slice(0, 3).some(({ words }) => wording.test(words));
}

/** The match in the first HTML comment that has one. */
export function hidden({ comments }: Markup, pattern: RegExp): RegExpExecArray | undefined {
  for (const { text } of comments) {
    const match = pattern.exec(text);
    if (match) return match;
  }
  return undefined;
}

/** The first line that shows anything, be it only an image. */
export function firstLine({ lines }: Markup): Line | undefined {
  return lines.find(({ visible }) => visible.trim() !== '');
}
