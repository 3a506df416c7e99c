// Control characters other than tab and line feed, and the marks that reorder text on screen.
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot move the cursor, recolour a terminal or reorder what is around it. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '');
}

/** Text on one line, cut to at most `length` characters. */
export function excerpt(text: string, length: number): string {
  const line = printable(text.replace(/\s+/g, ' ')).trim();
  if (line.length <= length) return line;
  const cut = line.slice(0, length - 1).replace(/\p{Cs}$/u, '');
  return `${cut.trimEnd()}…`;
}

/** "1 PR", "1,250 PRs". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? singular : plural}`;
}

/** Orders strings the same way in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** JSON that is safe to print. */
export function safeJson(value: unknown, indent = 0): string {
  return escapeControls(JSON.stringify(value, null, indent));
}

/** Writes the controls that JSON and YAML printers let through as escapes, such as `\u009b`. */
export function escapeControls(text: string): string {
  return text.replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
