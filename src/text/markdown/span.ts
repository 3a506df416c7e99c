/** A stretch of a text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** Stands for each character of code in a masked text. It is neither a space nor part of a word. */
export const MASK = '\u001a';

/** The spans in order, without those that begin inside an earlier one. */
export function outermost<T extends Span>(spans: readonly T[]): T[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.start < reached) return false;
      reached = span.end;
      return true;
    });
}

/** Makes the edits. Of two that overlap, the one that begins first wins. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  if (edits.length === 0) return text;
  let result = '';
  let reached = 0;
  for (const edit of outermost(edits)) {
    result += text.slice(reached, edit.start) + edit.text;
    reached = edit.end;
  }
  return result + text.slice(reached);
}

export function removal({ start, end }: Span): Edit {
  return { start, end, text: '' };
}

/** Overwrites the spans with `filler`, keeping every offset and line end. */
export function blankOut(text: string, spans: readonly Span[], filler: string): string {
  if (spans.length === 0) return text;
  const edits = outermost(spans).map(({ start, end }) => ({
    start,
    end,
    text: text.slice(start, end).replace(/[^\n]+/g, (run) => filler.repeat(run.length)),
  }));
  return applyEdits(text, edits);
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}
