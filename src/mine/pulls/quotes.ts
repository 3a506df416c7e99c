import type { CodeBlock } from '../../text/markdown/blocks.js';
import { isSuggestion, replaceCodeBlocks } from '../../text/markdown/prose.js';
import { excerpt } from '../../util/text.js';

const QUOTE_LENGTH = 200;
const LONGEST_WORD = 24;
// Code comes first, so that nothing inside it is taken for emphasis or a link.
const DECORATION =
  /`[^`]+`|(?<!\S)\*\*(?=\S)(.{1,300}?)\*\*|(?<!\S)(?:_([a-z]+)_|\*([a-z]+)\*)(?![\w(*])|\[([^[\]\n]+)\]\(https?:[^\s()]+\)/gi;
/** A heading or a bold line with no full stop, which on one line would run into what follows. */
const TITLE = /^(?:#{1,6} +(.{0,300}[\w`)])|\*\*([^*\n]{0,300}[\w`)])\*\*) *(?=\r?\n\s*\S)/gm;

/** The start of a comment on one line, without the Markdown that only a full page can show. */
export function quoted(text: string, length = QUOTE_LENGTH): string {
  const plain = replaceCodeBlocks(text.slice(0, 10 * length), inlineCode)
    .replace(TITLE, '$1$2:')
    .replace(
      DECORATION,
      (whole, bold, italic, starred, label) => bold ?? italic ?? starred ?? label ?? whole,
    );
  const line = excerpt(plain, length);
  return line.endsWith('…') ? closeCut(line.slice(0, -1)) : line;
}

function inlineCode(block: CodeBlock): string {
  const { code } = block;
  const span = code.trim() && `\`${code.replaceAll('`', "'").replace(/\s+/g, ' ').trim()}\``;
  if (!isSuggestion(block)) return span;
  return span ? `Suggests ${span}` : 'Suggests removing these lines.';
}

function closeCut(start: string): string {
  const space = start.lastIndexOf(' ');
  const words = start.length - space <= LONGEST_WORD && space > 0 ? start.slice(0, space) : start;
  const isInCode = words.split('`').length % 2 === 0;
  // Three dots, because one "…" would make the engine keep the whole string at two bytes a letter.
  return `${words.replace(/\.$/, '')}...${isInCode ? '`' : ''}`;
}
