import { type Line, parseMarkup } from '../../markup/parse.js';
import { wordsOf } from '../../markup/words.js';
import { dedent } from './sections.js';

/** A list entry with all that hangs under it, or a paragraph. */
export interface Block {
  isEntry: boolean;
  /** Without a list's marker and indent. */
  text: string;
  /** The `wordsOf` each heading above it, outermost first. */
  headings: string[];
}

interface OpenBlock extends Pick<Block, 'headings'> {
  /** The width of an entry's marker; 0 for a paragraph. */
  indent: number;
  lines: string[];
}

const HEADING = /^ {0,3}(#{1,6}) /;
const ENTRY = /^ ?(?:[-*+]|\d{1,3}[.)]) +/;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})$/;

/**
 * The top-level blocks of a text that a model wrote. It is more lenient than Markdown: a code block
 * stays with the entry above it even if it is not indented, and so does a line that `continues`.
 */
export function blocksOf(text: string, continues?: RegExp): Block[] {
  const blocks: OpenBlock[] = [];
  const outline: (string | undefined)[] = [];
  let headings: string[] = [];
  let open: OpenBlock | undefined;
  for (const line of parseMarkup(text).lines) {
    const level = HEADING.exec(line.visible)?.[1]?.length;
    const indent = ENTRY.exec(line.visible)?.[0].length ?? 0;
    if (level) {
      outline.length = level;
      outline[level - 1] = wordsOf(line.visible);
      headings = outline.filter((words) => words !== undefined);
    }
    if (level || RULE.test(line.visible.trimEnd())) open = undefined;
    else if (open && indent === 0 && belongsTo(open, line, continues)) open.lines.push(line.text);
    else if (line.visible.trim() !== '') {
      open = { indent, headings, lines: [line.text.slice(indent)] };
      blocks.push(open);
    }
  }
  return blocks.map(finished);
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

function finished({ indent, headings, lines }: OpenBlock): Block {
  const text = lines.join('\n').trimEnd();
  return { isEntry: indent > 0, text: indent > 0 ? dedent(text, indent) : text, headings };
}
