import type { RowQuery } from './row-query.js';

/** A line of a report. None of it is markup yet: each format escapes every part for itself. */
export type Rich = Inline[];

export type Inline =
  | string
  | { kind: 'code' | 'quote'; text: string }
  /** An aside is lesser detail, such as an interval. `text` is the plain text of `parts`. */
  | { kind: 'strong' | 'aside'; text: string; parts: Rich }
  /** A count that leads to its rows, in a format that has them. */
  | { kind: 'rows'; text: string; count: number; query: RowQuery }
  | { kind: 'badge'; text: string; tone: Tone }
  | { kind: 'link'; text: string; url: string | null };

export type Tone = 'good' | 'bad' | 'warn' | 'note' | 'neutral';

/** A number is written with its separators. Null and false leave nothing. */
export type RichPart = Inline | Rich | number | null | false;

/** For `split`, which then gives a quote's prose at even indexes and its code at odd ones. */
export const CODE_SPAN = /(?<!`)`([^`]+)`(?!`)/;

export function rich(literals: TemplateStringsArray, ...parts: RichPart[]): Rich {
  return joined(literals.flatMap((literal, index) => [literal, parts[index] ?? null]));
}

/** The parts that are not empty, with `separator` between them. */
export function joined(parts: RichPart[], separator = ''): Rich {
  const inlines = parts
    .map(inlinesOf)
    .filter(({ length }) => length > 0)
    .flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
  // Adjacent strings are merged before escaping, or "@" and "alice" would pass and make a mention.
  const line: Rich = [];
  for (const inline of inlines) {
    const last = line.at(-1);
    if (typeof inline === 'string' && typeof last === 'string') line.splice(-1, 1, last + inline);
    else if (inline !== '') line.push(inline);
  }
  return line;
}

export function sentences(...parts: RichPart[]): Rich {
  return joined(parts, ' ');
}

/** "a, b and c", or "a, b and 7 more" if `total` says that there are more. */
export function listed(parts: RichPart[], total = parts.length): Rich {
  const all = total > parts.length ? [...parts, rich`${total - parts.length} more`] : parts;
  return joined([joined(all.slice(0, -1), ', '), all.at(-1) ?? null], ' and ');
}

export function strong(text: RichPart): Inline {
  const parts = joined([text]);
  return { kind: 'strong', text: plainText(parts), parts };
}

export function code(text: string): Inline {
  return { kind: 'code', text };
}

/** Someone else's words, in which `code spans` are shown as code. */
export function quote(text: string): Inline {
  return { kind: 'quote', text };
}

export function aside(text: RichPart): Inline {
  const parts = joined([text]);
  return { kind: 'aside', text: plainText(parts), parts };
}

export function badge(text: string, tone: Tone = 'neutral'): Inline {
  return { kind: 'badge', text, tone };
}

export function link(text: string, url: string | null): Inline {
  return { kind: 'link', text, url };
}

/** A count, or `text` in its place, that leads to exactly the rows that `query` finds. */
export function rowsLink(
  count: number,
  query: RowQuery | undefined,
  text = count.toLocaleString('en-US'),
): Inline {
  return query && count > 0 ? { kind: 'rows', text, count, query } : text;
}

/** For a format that has no rows. A count becomes part of the text around it. */
export function withoutRowLinks(line: Rich): Rich {
  return joined(
    line.map((inline) => {
      if (typeof inline === 'string') return inline;
      if (inline.kind === 'rows') return inline.text;
      return 'parts' in inline ? { ...inline, parts: withoutRowLinks(inline.parts) } : inline;
    }),
  );
}

export function plainText(line: Rich): string {
  return line.map((inline) => (typeof inline === 'string' ? inline : inline.text)).join('');
}

function inlinesOf(part: RichPart): Rich {
  if (typeof part === 'number') return [part.toLocaleString('en-US')];
  if (!part) return [];
  return Array.isArray(part) ? part : [part];
}
