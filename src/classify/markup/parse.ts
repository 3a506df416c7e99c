import { codeLineNumbers } from './code-blocks.js';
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

/** Takes time in proportion to the text and never recurses, however deep the nesting. */
export function parseMarkup(body: string): Markup {
  const source = body.replace(/\r\n?/g, '\n');
  const spans = lineSpans(source);
  const codeLines = codeLineNumbers(source);
  const codeBlocks = spans.filter((_, number) => codeLines.has(number));
  const withoutBlocks = blankOut(source, codeBlocks, MASK);
  const { codeSpans, brackets } = findLiterals(withoutBlocks);
  const masked = blankOut(withoutBlocks, codeSpans, MASK);
  const html = parseHtml(blankOut(masked, brackets, MASK));
  const visible = blankOut(masked, html.comments, ' ');
  const folds = outermost(html.elements.filter(({ name }) => name === 'details'));
  let nextFold = 0;
  const lines = spans.map(({ start, end }, number): Line => {
    while ((folds[nextFold]?.end ?? Infinity) <= start) nextFold++;
    const text = source.slice(start, end);
    return {
      start,
      end,
      text,
      visible: visible.slice(start, end),
      inCode: codeLines.has(number),
      quoted: /^[ \t]*>/.test(text),
      folded: (folds[nextFold]?.start ?? Infinity) < start,
    };
  });
  return { source, masked, lines, ...html };
}

function lineSpans(source: string): Span[] {
  let start = 0;
  return source.split('\n').map(({ length }) => {
    const span = { start, end: start + length };
    start = span.end + 1;
    return span;
  });
}
