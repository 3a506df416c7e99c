import type { Element } from './html.js';
import type { Markup } from './parse.js';
import { outermost, type Span } from './span.js';
import { withoutTags, wordsOf } from './words.js';

/** A `<details>` element. */
export interface Fold extends Span {
  /** The source of its `<summary>`. */
  summary: string;
  /** The summary as it reads. */
  title: string;
  /** The summary as `wordsOf` gives it. */
  words: string;
  bodyStart: number;
  bodyEnd: number;
  parent: Fold | undefined;
  children: Fold[];
}

/** Every fold, at any depth, in the order of the text. */
export function foldsOf({ source, elements }: Markup): Fold[] {
  const summaries = new Map<Element | undefined, Element>();
  for (const element of elements) {
    const isFirstSummary = element.name === 'summary' && !summaries.has(element.parent);
    if (isFirstSummary) summaries.set(element.parent, element);
  }
  const details = elements.filter(({ name }) => name === 'details');
  const open: Fold[] = [];
  return details.map((element, index) => {
    while ((open.at(-1)?.end ?? Infinity) <= element.start) open.pop();
    const heading = summaries.get(element);
    // A summary that is never closed stops at the next fold, so that no text is read twice.
    const limit = details[index + 1]?.start ?? source.length;
    const summary = heading
      ? source.slice(heading.innerStart, Math.min(heading.innerEnd, limit))
      : '';
    const fold: Fold = {
      start: element.start,
      end: element.end,
      summary,
      title: withoutTags(summary),
      words: wordsOf(summary),
      bodyStart: heading?.end ?? element.innerStart,
      bodyEnd: element.innerEnd,
      parent: open.at(-1),
      children: [],
    };
    fold.parent?.children.push(fold);
    open.push(fold);
    return fold;
  });
}

/** The folds whose `words` match, without those inside another such. */
export function foldsTitled(markup: Markup, words: RegExp): Fold[] {
  return outermost(foldsOf(markup).filter((fold) => words.test(fold.words)));
}

/** What a fold holds, without the `>` of any quote that the fold stands in. */
export function foldBody({ source }: Markup, fold: Fold): string {
  const body = source.slice(fold.bodyStart, fold.bodyEnd);
  const before = source.slice(Math.max(0, fold.start - 8), fold.start);
  return /(?:^|\n)[ \t]*>[ \t]*$/.test(before) ? unquote(body) : body;
}

/** Takes one level of `>` off each line. */
export function unquote(text: string): string {
  return text.replace(/^[ \t]{0,3}> ?/gm, '');
}
