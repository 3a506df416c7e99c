import { remembering } from '../../util/remember.js';
import { type CodeBlock, codeBlocksOf } from './blocks.js';
import { type Html, parseHtml } from './html.js';
import { findLiterals } from './literals.js';
import { blankOut, MASK, outermost, type Span } from './span.js';

/** A comment's Markdown and HTML, as flat lists of offsets into `source`. */
export interface Markup extends Html {
  /** The body with LF line ends. */
  source: string;
  /** `source` with its code overwritten by `MASK`. */
  masked: string;
  lines: Line[];
  codeBlocks: CodeBlock[];
}

export interface Line extends Span {
  text: string;
  /** `text` with its code masked and its HTML comments overwritten by spaces. */
  visible: string;
  inCode: boolean;
  /** Whether it begins with `>`. */
  quoted: boolean;
  /** Whether it begins inside a `<details>`. */
  folded: boolean;
}

/** Many readers ask for one comment in turn, and share the result, so none may change it. */
export const parseMarkup = remembering(markupOf);

/** Takes time in proportion to the text and never recurses, however deep the nesting. */
function markupOf(body: string): Markup {
  const source = body.replace(/\r\n?/g, '\n');
  const codeBlocks = codeBlocksOf(source);
  const lines = linesOf(source, codeBlocks);
  const withoutBlocks = blankOut(
    source,
    lines.filter(({ inCode }) => inCode),
    MASK,
  );
  const { codeSpans, brackets } = findLiterals(withoutBlocks);
  const masked = blankOut(withoutBlocks, codeSpans, MASK);
  const html = parseHtml(blankOut(masked, brackets, MASK));
  const visible = blankOut(masked, html.comments, ' ');
  const folds = outermost(html.elements.filter(({ name }) => name === 'details'));
  let nextFold = 0;
  for (const line of lines) {
    while ((folds[nextFold]?.end ?? Infinity) <= line.start) nextFold++;
    line.visible = visible.slice(line.start, line.end);
    line.folded = (folds[nextFold]?.start ?? Infinity) < line.start;
  }
  return { source, masked, lines, codeBlocks, ...html };
}

/** The lines as far as Markdown alone tells: `visible` and `folded` wait for the HTML. */
function linesOf(source: string, codeBlocks: CodeBlock[]): Line[] {
  let end = -1;
  const lines = source.split('\n').map((text) => {
    const start = end + 1;
    end = start + text.length;
    const quoted = /^[ \t]*>/.test(text);
    return { start, end, text, visible: text, inCode: false, quoted, folded: false };
  });
  for (const { firstLine, endLine } of codeBlocks) {
    for (const line of lines.slice(firstLine, endLine)) line.inCode = true;
  }
  return lines;
}
