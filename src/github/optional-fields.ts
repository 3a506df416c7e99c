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

/** The optional fields of a query that these errors are about. */
export function blamedFields(query: string, errors: GraphqlError[]): string[] {
  if (errors.length === 0) return [];
  const names = [...query.matchAll(OPTIONAL_LINE)].map(([, name = '']) => name);
  return names.filter((name) =>
    errors.some(
      ({ path, message }) => path?.includes(name) || message.split(/['"]/).includes(name),
    ),
  );
}
