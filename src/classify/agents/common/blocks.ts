import type { Line, Markup } from '../../../text/markdown/parse.js';
import { wordsOf } from '../../../text/markdown/words.js';
import { dedent } from './sections.js';

/** A list entry with all that hangs under it, or a paragraph. */
export interface Block {
  isEntry: boolean;
  /** Without a list's marker and indent. */
  text: string;
  /** The `wordsOf` each heading above it, outermost first. */
  headings: string[];
  /** Whether a fold or a rule parts it from the heading above. */
  isAside: boolean;
}

interface OpenBlock extends Pick<Block, 'headings' | 'isAside'> {
  /** The width of an entry's marker; 0 for a paragraph. */
  indent: number;
  lines: string[];
}

interface BlockContext {
  outline: { level: number; words: string }[];
  isFolded: boolean;
  hasRule: boolean;
}

const HEADING = /^ {0,3}(#{1,6}) /;
const ENTRY = /^ ?(?:[-*+]|\d{1,3}[.)]) +/;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})$/;

/**
 * The top-level blocks of a text that a model wrote. It is more lenient than Markdown: a code block
 * stays with the entry above it even if it is not indented, and so does a line that `continues`.
 */
export function blocksOf({ lines }: Markup, continues?: RegExp): Block[] {
  const blocks: OpenBlock[] = [];
  let section: BlockContext = { outline: [], isFolded: false, hasRule: false };
  let open: OpenBlock | undefined;
  for (const line of lines) {
    const next = sectionFrom(line, section);
    const indent = continues?.test(line.text) ? 0 : (ENTRY.exec(line.visible)?.[0].length ?? 0);
    if (next) [section, open] = [next, undefined];
    else if (open && indent === 0 && belongsTo(open, line, continues)) open.lines.push(line.text);
    else if (line.visible.trim() !== '') {
      open = opened(line, indent, section);
      blocks.push(open);
    }
  }
  return blocks.map(finished);
}

/** The section that a heading or a rule begins. */
function sectionFrom({ visible, folded }: Line, above: BlockContext): BlockContext | undefined {
  if (RULE.test(visible.trimEnd())) return { ...above, hasRule: true };
  const level = HEADING.exec(visible)?.[1]?.length;
  if (!level) return undefined;
  const outline = above.outline.filter((heading) => heading.level < level);
  outline.push({ level, words: wordsOf(visible) });
  return { outline, isFolded: folded, hasRule: false };
}

function opened({ text, folded }: Line, indent: number, section: BlockContext): OpenBlock {
  return {
    indent,
    lines: [text.slice(indent)],
    headings: section.outline.map(({ words }) => words),
    isAside: section.hasRule || folded !== section.isFolded,
  };
}

function belongsTo(
  { lines }: OpenBlock,
  { text, visible, inCode }: Line,
  continues?: RegExp,
): boolean {
  const followsBlank = lines.at(-1)?.trim() === '';
  const hangsUnder = inCode || visible.trim() === '' || /^[ \t]/.test(text);
  return !followsBlank || hangsUnder || Boolean(continues?.test(text));
}

function finished({ indent, lines, ...where }: OpenBlock): Block {
  const text = lines.join('\n').trimEnd();
  return { isEntry: indent > 0, text: indent > 0 ? dedent(text, indent) : text, ...where };
}
