import MarkdownIt from 'markdown-it';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import type Token from 'markdown-it/lib/token.mjs';

/** Lines are numbered from 0, and `endLine` is the first one after the block. */
interface LineRange {
  firstLine: number;
  endLine: number;
}

/** Fenced or indented code, at any depth. */
export interface CodeBlock extends LineRange {
  /** The first word after the opening fence, such as `ts` or `suggestion`. */
  language: string;
  code: string;
  /** False for a fence that only the end of the text, or of its list item, closes. */
  isClosed: boolean;
}

/** A block that stands in no other. Each item of such a list is a block by itself. */
export interface OuterBlock extends LineRange {
  type: 'paragraph' | 'heading' | 'item' | 'quote' | 'other';
}

const parser = new MarkdownIt('zero').enable('fence');
const [readFence] = parser.block.ruler.getRules('');
parser.enable(['blockquote', 'code', 'heading', 'hr', 'list']);

// Only a comment is a block of HTML. Any other would hide a fence that follows a tag directly.
parser.block.ruler.before('heading', 'comment', skipComment, { alt: ['paragraph'] });
parser.block.ruler.before('fence', 'diff', keepDiffWhole);

// A quote ends with its last `>`. Looking further for lazy lines takes quadratic time.
parser.block.ruler.before('code', 'quote_end', (_state, _line, _endLine, silent) => silent, {
  alt: ['blockquote'],
});

const OUTER_TYPES: Record<string, OuterBlock['type']> = {
  paragraph_open: 'paragraph',
  heading_open: 'heading',
  list_item_open: 'item',
  blockquote_open: 'quote',
};
/** The indentation at which a fence no longer closes a block. */
const CODE_INDENT = 4;
/** A text with no run of these marks and no indentation has no code block for the parser to find. */
const MAY_HOLD_CODE = /``|~~|\t| {4}/;

export function codeBlocksOf(source: string): CodeBlock[] {
  if (!MAY_HOLD_CODE.test(source)) return [];
  return tokensOf(source)
    .filter(isCode)
    .map((token) => {
      const { firstLine, endLine } = rangeOf(token);
      const code = token.content.replace(/\n$/, '');
      const codeLines = token.content === '' ? 0 : code.split('\n').length;
      const isClosed = token.type !== 'fence' || endLine - firstLine === codeLines + 2;
      return {
        firstLine,
        endLine,
        language: /\w*/.exec(token.info.trim())?.[0] ?? '',
        code,
        isClosed,
      };
    });
}

export function outerBlocksOf(source: string): OuterBlock[] {
  return tokensOf(source)
    .filter(({ type, level, map }) => map && level === (type === 'list_item_open' ? 1 : 0))
    .filter(({ type }) => !type.endsWith('_list_open'))
    .map((token) => ({ type: OUTER_TYPES[token.type] ?? 'other', ...rangeOf(token) }));
}

/** Whether a writer forgot to close a fence, even if the fence of a later block closes it. */
export function leavesFenceOpen(source: string): boolean {
  const isOpen = ({ isClosed }: CodeBlock): boolean => !isClosed;
  return codeBlocksOf(source).some(
    (block) => isOpen(block) || codeBlocksOf(block.code).some(isOpen),
  );
}

/** Whether a text opens with Markdown that works only at the start of a line, such as a list. */
export function opensWithBlock(source: string): boolean {
  const [first] = outerBlocksOf(source);
  // The parser is not set up for tables.
  return (first !== undefined && first.type !== 'paragraph') || source.startsWith('|');
}

/** Turns `&amp;` and `&#39;` into the characters that they stand for. */
export function decodeEntities(text: string): string {
  return text.replace(/&#?\w{1,32};/g, (entity) => parser.utils.unescapeAll(entity));
}

function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(source.replace(/\r\n?/g, '\n'), parser, {}, tokens);
  return tokens;
}

function rangeOf({ map }: Token): LineRange {
  const [firstLine, endLine] = map ?? [0, 0];
  return { firstLine, endLine };
}

function isCode({ type, content }: Token): boolean {
  const isIndentedHtml = (): boolean => /^\s*<|<\/(?:details|summary|t[dr])>/i.test(content);
  return type === 'fence' || (type === 'code_block' && !isIndentedHtml());
}

function skipComment(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  if (!lineText(state, first).startsWith('<!--')) return false;
  if (silent) return true;
  let last = first;
  while (last + 1 < end && !lineText(state, last).includes('-->')) last++;
  state.line = last + 1;
  return true;
}

/**
 * In a diff of Markdown, an unchanged fence stands one space in. It would close the diff and turn
 * all that follows into code, so the unchanged lines are made to look too deep for that.
 */
function keepDiffWhole(state: StateBlock, first: number, end: number): false {
  const isFence = (line: number): boolean => Boolean(readFence?.(state, line, end, true));
  if (!isFence(first) || !/^\W+diff$/.test(lineText(state, first))) return false;
  const margin = state.sCount[first] ?? 0;
  const unchanged: number[] = [];
  let line = first + 1;
  for (; line < end; line++) {
    if ((state.sCount[line] ?? 0) > margin) unchanged.push(line);
    else if (/^[^+@\\-]/.test(lineText(state, line))) break;
  }
  if (line < end && isFence(line) && !/\w/.test(lineText(state, line))) {
    for (const each of unchanged) state.sCount[each] = margin + CODE_INDENT;
  }
  return false;
}

/** Without its indentation and the marks of the quotes around it. */
function lineText({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);
}
