import { printable } from '../util/text.js';

/** Prints a result for a person. Comment text in it cannot control the terminal. */
export function print(text: string | string[]): void {
  process.stdout.write(`${printable(Array.isArray(text) ? text.join('\n') : text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${safeJson(value, 2)}\n`);
}

/** JSON with the controls that `JSON.stringify` lets through written as escapes. */
export function safeJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
