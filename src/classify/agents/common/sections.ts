import { foldBody, foldsTitled } from '../../../text/markdown/folds.js';
import type { Line, Markup } from '../../../text/markdown/parse.js';
import type { Body } from './body.js';

export interface Section<T> {
  /** What was read from its first line. */
  head: T;
  /** Its first line. */
  first: string;
  /** The lines after the first. */
  rest: string;
}

/**
 * Cuts a text at each line that `readHead` knows, outside code and folds. What stands before the
 * first such line is left out.
 */
export function sections<T>(
  { lines, source }: Markup,
  readHead: (line: Line, previous: Line | undefined) => T | undefined | null | false,
): Section<T>[] {
  const shown = lines.filter(({ visible }) => visible.trim() !== '');
  const starts = shown.flatMap((line, index) => {
    const head = !line.inCode && !line.folded && readHead(line, shown[index - 1]);
    return head ? [{ head, line }] : [];
  });
  return starts.map(({ head, line }, index) => ({
    head,
    first: line.text,
    rest: source.slice(line.end + 1, starts[index + 1]?.line.start),
  }));
}

/** What each fold of this title holds; or else what such a line heads, up to a heading or `ending`. */
export function partsTitled(body: Body, title: RegExp, ending: RegExp): string[] {
  const folds = foldsTitled(body, title);
  if (folds.length > 0) return folds.map((fold) => foldBody(body, fold));
  const start = body.phrases.findIndex(({ words }) => title.test(words));
  if (start < 0) return [];
  const next = body.phrases
    .slice(start + 1)
    .find(({ text, words }) => /^(?:#|<h\d>)/.test(text) || ending.test(words));
  return [body.source.slice(body.phrases[start]?.end, next?.start)];
}

/** Whether a line opens the text or comes right after a `---`. */
export function followsRule(previous: Line | undefined): boolean {
  return previous === undefined || /^-{3,}$/.test(previous.visible.trim());
}

/** The entries of a list whose markers, matched by `marker`, stand in the first column. */
export function listEntries(markup: Markup, marker: RegExp): string[] {
  return sections(markup, ({ text }) => marker.exec(text)?.[0].length).map(
    ({ head, first, rest }) => `${first.slice(head)}\n${dedent(rest, head)}`,
  );
}

/** Takes off the indent of a list entry, which would turn its paragraphs into code. */
export function dedent(text: string, width: number): string {
  return text.replace(new RegExp(`^ {1,${width}}`, 'gm'), '');
}
