import { excerpt } from '../util/text.js';

const QUOTE_LENGTH = 200;
const LONGEST_WORD = 24;
const FENCE = /^(`{3,})(\w*)[^\n`]*\n([\s\S]*?)(?:^\1`*|(?![\s\S]))/gm;
// Code comes first, so that nothing inside it is taken for emphasis or a link.
const DECORATION = /`[^`]+`|(?<!\S)\*\*(?=\S)(.{1,300}?)\*\*|\[([^[\]\n]+)\]\(https?:[^\s()]+\)/g;

/** The start of a comment on one line, without the Markdown that only a full page can show. */
export function quoted(text: string): string {
  const plain = text
    .slice(0, 10 * QUOTE_LENGTH)
    .replace(FENCE, (_block, _fence, language, code) => inlineCode(language, code))
    .replace(DECORATION, (whole, bold, label) => bold ?? label ?? whole);
  const line = excerpt(plain, QUOTE_LENGTH);
  return line.endsWith('…') ? closeCut(line.slice(0, -1)) : line;
}

function inlineCode(language: string, code: string): string {
  const span = code.trim() && `\`${code.replaceAll('`', "'").trim()}\``;
  if (language !== 'suggestion') return span;
  return span ? `Suggests ${span}` : 'Suggests removing these lines.';
}

function closeCut(start: string): string {
  const space = start.lastIndexOf(' ');
  const words = start.length - space <= LONGEST_WORD && space > 0 ? start.slice(0, space) : start;
  const isInCode = words.split('`').length % 2 === 0;
  // Three dots, because one "…" would make the engine keep the whole string at two bytes a letter.
  return `${words.replace(/\.$/, '')}...${isInCode ? '`' : ''}`;
}
