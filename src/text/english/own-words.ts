/** A comment taken apart. */
export interface CommentParts {
  /** The writer's own sentences, with their inline code. */
  words: string;
  /** What each `suggestion` block puts in the place of the commented lines. */
  suggestions: string[];
  /** Every other block of code. */
  code: string[];
}

interface Block {
  fence: string;
  isSuggestion: boolean;
  lines: string[];
}

/** A comment makes its point long before this, and the cut bounds the time of every reader. */
const LONGEST_WORDS = 6000;

const FENCE = /^\s{0,12}(`{3,}|~{3,})([^`]*)$/;
const IMAGE = /!\[[^[\]]{0,200}\]\([^()]{0,600}\)/g;
const LINK = /\[([^[\]]{0,300})\]\([^()]{0,600}\)/g;
const SMALL_PRINT = /<(su[bp])>.{0,600}?<\/\1>|~~[^~\n]{1,600}~~/g;
const TAG =
  /<\/?(?:a|b|br|code|details|div|em|h\d|i|img|li|p|strong|summary|tt|ul)\b[^<>]{0,600}>/gi;

export function commentParts(text: string): CommentParts {
  const { prose, blocks } = splitBlocks(text);
  const textsOf = (wanted: boolean): string[] =>
    blocks.filter(({ isSuggestion }) => isSuggestion === wanted).map((b) => b.lines.join('\n'));
  return { words: readable(prose.join('\n')), suggestions: textsOf(true), code: textsOf(false) };
}

/** The lines that are neither code nor quoted, and the blocks of code. */
export function splitBlocks(text: string): { prose: string[]; blocks: Block[] } {
  const prose: string[] = [];
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const [, fence, info = ''] = FENCE.exec(line) ?? [];
    if (open && fence?.startsWith(open.fence) && info.trim() === '') open = undefined;
    else if (open) open.lines.push(line);
    else if (fence) {
      open = { fence, isSuggestion: info.trim().startsWith('suggestion'), lines: [] };
      blocks.push(open);
    } else if (!/^\s{0,12}>/.test(line)) prose.push(line);
  }
  return { prose, blocks };
}

/** The writer's own sentences: no quotations, code blocks, struck text or addresses. */
export function ownWords(text: string): string {
  return commentParts(text).words;
}

/** Split at sentence ends and line breaks, without the marks of lists and headings. */
export function sentencesOf(words: string): string[] {
  return words
    .split(/(?<=[.?!])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。？！])|\n/)
    .map((sentence) => sentence.replace(/^(?:[\s#*_+-]|\d{1,2}[.)]|\[[ x]\])+/, '').trim())
    .filter((sentence) => sentence !== '');
}

function readable(markdown: string): string {
  return withoutHtmlComments(markdown)
    .slice(0, LONGEST_WORDS)
    .replace(SMALL_PRINT, ' ')
    .replace(IMAGE, ' ')
    .replace(LINK, '$1')
    .replace(TAG, ' ')
    .replace(/https?:\/\/\S+/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[^\S\n]+/g, ' ')
    .trim();
}

function withoutHtmlComments(text: string): string {
  const [start = '', ...rest] = text.split('<!--');
  return (
    start + rest.map((part) => part.slice(part.indexOf('-->') + 1).replace(/^->/, '')).join('')
  );
}
