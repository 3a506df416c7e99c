import { type OuterBlock, outerBlocksOf } from '../markdown/blocks.js';
import { type Markup, parseMarkup } from '../markdown/parse.js';
import { ownWords } from '../markdown/prose.js';
import { clausesOf, isCritical } from './clauses.js';
import { ADDS_POINT } from './cross-references.js';
import { sentencesOf } from './grammar.js';
import { anyWordOf, openingWith } from './phrases.js';
import { opensWithSeverity } from './severity.js';
import { termsOf } from './terms.js';

/** A block of a comment, or the part of a paragraph from a sentence such as "Also, ..." on. */
interface Segment {
  type: OuterBlock['type'] | 'sentence';
  start: number;
  words: string;
  asks: boolean;
  findsFault: boolean;
  /** For a list item, the words that introduce its list. */
  introduction: string;
}

/** Introduces a list whose items all belong to one point, or to none. */
const ONE_POINT_LIST = anyWordOf([
  {
    pattern: /steps?|repro(?:duce|ducer|duction)?|scenario|happens?|if/,
    matches: ['Steps to reproduce:'],
  },
  { pattern: /because|reasons?|why|since/, matches: ['For two reasons:'] },
  { pattern: /examples?|e\.g|such as|like/, matches: ['For example:'] },
  {
    pattern: /options?|alternatives?|either|one of/,
    matches: ['I see two options:'],
  },
  {
    // The items finish the sentence, or spell out what it says.
    pattern: /(?:can|could|would|will|should)(?! you\b)(?=.*:\W*$)/,
    matches: ['This could lead to:', 'Your workflow should be:'],
    rejects: ['Could you please:'],
  },
  {
    pattern: /tested|verified|checked|tried|liked?/,
    matches: ['What I tested:'],
    rejects: ['A few more changes:'],
  },
]);

/** Introduces a list in which each item is a point, however mild its words. */
const LIST_OF_POINTS = anyWordOf([
  {
    pattern: /(?:things|issues|problems|nits|concerns)(?=\W*:\W*$)/,
    matches: ['Two things:'],
    rejects: ['Things that I tested:'],
  },
]);

/** Opens a segment that goes on with the point before it. */
const GOES_ON = openingWith([
  {
    pattern: /or|alternatively|otherwise|instead|either|another (?:option|way|approach)|option/,
    matches: ['Or drop the cache.'],
  },
  {
    pattern: /and(?! also)|so|then|but|however|because|since|if|e\.g|i\.e|for example/,
    matches: ['So it should wait.'],
    rejects: ['Sorting is wrong too.'],
  },
  { pattern: /(?:suggested )?fix(?=\W*:)|to fix|maybe/, matches: ['Fix: add a guard.'] },
]);

const REFERS_BACK = openingWith([
  { pattern: /it|its|that|actually/, matches: ["It's enough to log it."] },
]);

/** How far into a sentence "also" or "one more" still announces another point, in characters. */
const ANNOUNCEMENT_REACH = 16;
/** A paragraph that shares more of its terms with the point before it is still about that point. */
const MOST_SHARED = 0.2;
const FEWEST_TERMS = 3;
/** These bound the time, and a comment with more is a report and not a review. */
const MOST_SEGMENTS = 200;
const MOST_POINTS = 20;

/**
 * A comment's Markdown, cut where it turns to another request or defect. Most comments make one
 * point and stay whole. No text is lost: praise, reasons and code stay with the point beside them.
 */
export function splitPoints(body: string): string[] {
  const markup = parseMarkup(body);
  const segments = segmentsOf(markup);
  const starts = [0];
  let point: Segment[] = [];
  for (const segment of segments) {
    if (starts.length < MOST_POINTS && opensPoint(segment, point)) {
      const lead = point.slice(point.findLastIndex((each) => !leadsIn(each)) + 1);
      starts.push((lead[0] ?? segment).start);
      point = lead;
    }
    point.push(segment);
  }
  if (starts.length === 1) return [body];
  return starts.map((start, index) => markup.source.slice(start, starts[index + 1]).trim());
}

function opensPoint(segment: Segment, point: Segment[]): boolean {
  const { type, words, introduction } = segment;
  const earlier = point.filter((each) => raises(each) && each.type !== 'heading');
  if (type === 'heading' || !raises(segment) || earlier.length === 0) return false;
  if (opensWithSeverity(words)) return true;
  if (words.startsWith('(') || GOES_ON.test(sentencesOf(words)[0] ?? '')) return false;
  if (type === 'item') {
    return earlier.some((each) => each.type === 'item') && !ONE_POINT_LIST.test(introduction);
  }
  if (announcesPoint(words) || point.at(-1)?.type === 'heading') return true;
  // A defect and then its remedy are one point, so the earlier one must have had its remedy.
  return segment.asks && earlier.some(({ asks }) => asks) && turnsSubject(segment, point);
}

function raises({ asks, findsFault }: Segment): boolean {
  return asks || findsFault;
}

/** A heading or a quotation belongs to what follows it. */
function leadsIn({ type }: Segment): boolean {
  return type === 'heading' || type === 'quote';
}

function announcesPoint(words: string): boolean {
  const start = sentencesOf(words)[0]?.search(ADDS_POINT) ?? -1;
  return start >= 0 && start <= ANNOUNCEMENT_REACH;
}

function turnsSubject({ words }: Segment, point: Segment[]): boolean {
  if (REFERS_BACK.test(words)) return false;
  const keysOf = (text: string): string[] => termsOf(text).map(({ key }) => key);
  const known = new Set(point.flatMap((each) => keysOf(each.words)));
  const keys = new Set(keysOf(words));
  const shared = [...keys].filter((key) => known.has(key));
  return keys.size >= FEWEST_TERMS && shared.length <= MOST_SHARED * keys.size;
}

/** None for a comment that has nowhere to be cut, which saves reading it. */
function segmentsOf(markup: Markup): Segment[] {
  const cuts = outerBlocksOf(markup.source).flatMap((block) => cutsIn(block, markup));
  if (cuts.length < 2) return [];
  let introduction = '';
  return cuts.slice(0, MOST_SEGMENTS).map(({ type, start }, index) => {
    const words = ownWords(markup.source.slice(start, cuts[index + 1]?.start));
    const critical = clausesOf(words).filter(isCritical);
    if (type !== 'item') introduction = sentencesOf(words).at(-1) ?? '';
    const asks = critical.some(({ act }) => act === 'request');
    const findsFault =
      critical.some(({ act }) => act !== 'request') ||
      opensWithSeverity(words) ||
      (type === 'item' && LIST_OF_POINTS.test(introduction));
    return { type, start, words, asks, findsFault, introduction };
  });
}

function cutsIn(
  { type, firstLine, endLine }: OuterBlock,
  { lines }: Markup,
): Pick<Segment, 'type' | 'start'>[] {
  const own = lines.slice(firstLine, endLine);
  const start = own[0]?.start ?? 0;
  if (type !== 'paragraph') return [{ type, start }];
  const text = own.map(({ visible }) => visible).join('\n');
  const sentences = [...text.matchAll(/(?<=[.?!]) +|\n/g)]
    .map(({ 0: space, index }) => index + space.length)
    .filter((offset) => {
      const opening = text.slice(offset, offset + 4 * ANNOUNCEMENT_REACH);
      return announcesPoint(opening) || opensWithSeverity(opening);
    });
  return [
    { type, start },
    ...sentences.map((offset) => ({ type: 'sentence' as const, start: start + offset })),
  ];
}
