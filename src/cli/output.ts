import { printable, safeJson } from '../util/text.js';

/** Prints a result for a person. Comment text in it cannot control the terminal. */
export function print(text: string | string[]): void {
  process.stdout.write(`${printable(Array.isArray(text) ? text.join('\n') : text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${safeJson(value, 2)}\n`);
}
