import type { CodeBlock } from './blocks.js';
import { cleanText } from './clean-text.js';
import { IMAGE, LINK } from './links.js';
import { type Markup, parseMarkup } from './parse.js';
import { applyEdits, MASK, removal, type Span } from './span.js';
import { tagEdits } from './tag-edits.js';

/** What the writer of a comment wrote, as against what they quote. */
export interface CommentParts {
  /** Their sentences, with inline code but without code blocks, struck text or addresses. */
  words: string;
  /** What each `suggestion` block puts in the place of the commented lines. */
  suggestions: string[];
  /** Every other block of code. */
  code: string[];
}

/** A comment makes its point long before this, and the cut bounds the time of every reader. */
const LONGEST_WORDS = 6000;
/** A tag, quote, fence or indent. Most comments have none, and need no parsing. */
const MAY_HOLD_BLOCKS = /[<>\t]|[`~]{3}| {4}/;

const MASKED_RUN = new RegExp(`${MASK}+`, 'g');
const STRUCK = /~~[^~\n]{1,600}~~/g;

export function commentParts(body: string, longest = LONGEST_WORDS): CommentParts {
  if (!MAY_HOLD_BLOCKS.test(body)) {
    const words = readable(body.replace(/\r\n?/g, '\n').slice(0, longest));
    return { words, suggestions: [], code: [] };
  }
  const markup = parseMarkup(body);
  const own = markup.codeBlocks.filter(({ firstLine }) => !markup.lines[firstLine]?.quoted);
  const notOwn = [
    ...quotesAndCode(markup),
    ...closedElements(markup, /^su[bp]$/),
    ...markup.comments,
  ];
  const prose = applyEdits(markup.source, [...notOwn.map(removal), ...tagEdits(markup)]);
  return {
    words: readable(prose.slice(0, longest)),
    suggestions: own.filter(isSuggestion).map(({ code }) => code),
    code: own.filter((block) => !isSuggestion(block)).map(({ code }) => code),
  };
}

export function ownWords(body: string, longest = LONGEST_WORDS): string {
  return commentParts(body, longest).words;
}

export function hasSuggestion(body: string): boolean {
  return commentParts(body).suggestions.length > 0;
}

export function isSuggestion({ language }: CodeBlock): boolean {
  return language === 'suggestion';
}

/** What stands outside quotes and all code, with its HTML comments and tags: for markers. */
export function ownText(body: string): string {
  const markup = parseMarkup(body);
  const notOwn = [...quotesAndCode(markup), ...closedElements(markup, /^code$/)];
  return applyEdits(markup.masked, notOwn.map(removal)).replace(MASKED_RUN, ' ');
}

/** The words that a reader sees outside quotes and all code, with their Markdown marks and links. */
export function proseOf(body: string): string {
  return cleanText(ownText(body));
}

/** The lines of each quotation. */
export function quotationsOf(body: string): string[][] {
  const { lines } = parseMarkup(body);
  const quotations: string[][] = [];
  for (const [number, { text, quoted }] of lines.entries()) {
    if (quoted && !lines[number - 1]?.quoted) quotations.push([]);
    if (quoted) quotations.at(-1)?.push(text);
  }
  return quotations;
}

/** An alert, `> [!NOTE]`, is written like a quotation and is none. */
export function opensWithQuotation(body: string): boolean {
  return /^>(?! ?\[!)/.test(body);
}

/** Puts other text in the place of each block of code. */
export function replaceCodeBlocks(body: string, textFor: (block: CodeBlock) => string): string {
  const { source, lines, codeBlocks } = parseMarkup(body);
  const edits = codeBlocks.map((block) => ({
    start: lines[block.firstLine]?.start ?? 0,
    end: lines[block.endLine - 1]?.end ?? source.length,
    text: textFor(block),
  }));
  return applyEdits(source, edits);
}

function quotesAndCode(markup: Markup): Span[] {
  const lines = markup.lines.filter(({ quoted, inCode }) => quoted || inCode);
  return [...lines, ...closedElements(markup, /^(?:blockquote|pre)$/)];
}

function closedElements({ elements }: Markup, names: RegExp): Span[] {
  return elements.filter(({ name, innerEnd, end }) => names.test(name) && innerEnd < end);
}

function readable(markdown: string): string {
  return markdown
    .replace(STRUCK, ' ')
    .replace(IMAGE, ' ')
    .replace(LINK, '$1')
    .replace(/https?:\/\/[^\s`]+/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/\s{2,}|[^\S ]/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .trim();
}
