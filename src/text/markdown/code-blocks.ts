import MarkdownIt from 'markdown-it';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import type Token from 'markdown-it/lib/token.mjs';

const blocks = new MarkdownIt('zero').enable([
  'blockquote',
  'code',
  'fence',
  'heading',
  'hr',
  'list',
]);

// Only a comment is a block of HTML. Any other would hide a fence that follows a tag directly.
blocks.block.ruler.before('heading', 'comment', skipComment, { alt: ['paragraph'] });

// A quote ends with its last `>`. Looking further for lazy lines takes quadratic time.
blocks.block.ruler.before('code', 'quote_end', (_state, _line, _endLine, silent) => silent, {
  alt: ['blockquote'],
});

function skipComment(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
  if (!state.src.startsWith('<!--', start)) return false;
  if (silent) return true;
  let last = first;
  const closes = (): boolean =>
    state.src.slice(state.bMarks[last], state.eMarks[last]).includes('-->');
  while (last + 1 < end && !closes()) last++;
  state.line = last + 1;
  return true;
}

/** A whole `diff` fence, every line of which has a diff's first column. */
const DIFF = /^([> ]{0,8})```diff\n(?:\1(?:[ +@\\-].*)?\n)*\1```$/gm;

/** In a diff of Markdown, an unchanged fence would close the diff and turn all after it into code. */
function withoutFencesInDiffs(source: string): string {
  return source.replace(DIFF, (diff, margin: string) =>
    diff.replaceAll(`\n${margin} `, `\n${margin}+`),
  );
}

/** The numbers, from 0, of the lines that belong to fenced or indented code. */
export function codeLineNumbers(source: string): Set<number> {
  const numbers = new Set<number>();
  if (!/```|~~~|\t| {4}/.test(source)) return numbers;
  const tokens: Token[] = [];
  blocks.block.parse(withoutFencesInDiffs(source), blocks, {}, tokens);
  for (const token of tokens.filter(isCode)) {
    const [first, end] = token.map ?? [0, 0];
    for (let line = first; line < end; line++) numbers.add(line);
  }
  return numbers;
}

function isCode({ type, content }: Token): boolean {
  const isIndentedHtml = (): boolean => /^\s*<|<\/(?:details|summary|t[dr])>/i.test(content);
  return type === 'fence' || (type === 'code_block' && !isIndentedHtml());
}

/** Turns `&amp;` and `&#39;` into the characters that they stand for. */
export function decodeEntities(text: string): string {
  return text.replace(/&#?\w{1,32};/g, (entity) => blocks.utils.unescapeAll(entity));
}
