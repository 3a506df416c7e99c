import { type Span, spanOf } from './span.js';

const TAG_NAMES =
  'a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|ol|p|picture|' +
  'pre|s|samp|source|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|tt|ul';
const ATTRIBUTE = String.raw`\s+[\w:.-]+(?:\s*=\s*(?:[^\s"'<>]+|"[^"<]*"|'[^'<]*'))?`;

/** A well-formed tag that GitHub renders. Anything else, such as `List<String>`, is text. */
export const TAG_PATTERN = String.raw`<\/?(?:${TAG_NAMES})(?:${ATTRIBUTE}){0,32}\s*\/?>`;

const MARKS = new RegExp(String.raw`\\[\\<\x60]|\x60+|<!--|${TAG_PATTERN}|<`, 'gi');

interface Literals {
  codeSpans: Span[];
  /** Each `<` that opens neither a tag nor a comment. */
  brackets: Span[];
}

/**
 * What an HTML parser must not see in a text whose code blocks are masked. markdown-it gives no
 * offsets within a block, so this reads from left to right as it would: what opens first wins.
 */
export function findLiterals(text: string): Literals {
  const literals: Literals = { codeSpans: [], brackets: [] };
  if (!/[`<]/.test(text)) return literals;
  const closers = codeSpanEnds(text);
  const lastCommentEnd = text.lastIndexOf('-->');
  const marks = new RegExp(MARKS);
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { start, end } = spanOf(match);
    const codeEnd = closers.get(start);
    const opensComment = match[0] === '<!--';
    if (codeEnd !== undefined) {
      literals.codeSpans.push({ start, end: codeEnd });
      marks.lastIndex = codeEnd;
    } else if (opensComment && start < lastCommentEnd) {
      marks.lastIndex = text.indexOf('-->', start + 2) + 3;
    } else if (opensComment && (text[start - 1] ?? '\n') === '\n') {
      break; // A comment that begins a line and is never closed hides the rest.
    } else if (opensComment || match[0].endsWith('<')) {
      literals.brackets.push({ start, end });
    }
  }
  return literals;
}

/**
 * For each run of backticks, the end of the next run of its length on the same line. A span over
 * several lines is more often two stray backticks, and would swallow the tags between them.
 */
function codeSpanEnds(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  if (!text.includes('`')) return ends;
  const lastOfLength = new Map<number, number>();
  for (const { 0: run, index } of text.matchAll(/`+|\n/g)) {
    if (run === '\n') {
      lastOfLength.clear();
      continue;
    }
    const opener = lastOfLength.get(run.length);
    if (opener !== undefined) ends.set(opener, index + run.length);
    lastOfLength.set(run.length, index);
  }
  return ends;
}
