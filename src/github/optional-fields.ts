import type { GraphqlError } from './refusals.js';

// One field that a server lacks fails a whole query, and Enterprise Server's schemas are older.
// So a field that we can do without stands on a line of its own, which can be taken out.

const OPTIONAL_LINE = /^(\w+).* # optional$/gm;

/** Marks a selection, such as `resolutionReason` or `alias: field { id }`, as one to do without. */
export function optional(selection: string): string {
  return `\n${selection.replace(/\s+/g, ' ')} # optional\n`;
}

export function withoutFields(query: string, names: ReadonlySet<string>): string {
  return query.replace(OPTIONAL_LINE, (line, name) => (names.has(name) ? '' : line));
}

/** The optional fields of a query that these errors are about, or about a part of. */
export function blamedFields(query: string, errors: GraphqlError[]): string[] {
  if (errors.length === 0) return [];
  const quoted = errors.flatMap(({ message }) => message.split(/['"]/));
  const isBlamed = (line: string, name: string): boolean =>
    errors.some(({ path }) => path?.includes(name)) ||
    (line.match(/\w+/g) ?? []).some((field) => quoted.includes(field));
  return [...query.matchAll(OPTIONAL_LINE)].flatMap(([line, name = '']) =>
    isBlamed(line, name) ? name : [],
  );
}
