import { readFileSync, statSync } from 'node:fs';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';

export const MEGABYTE = 1024 * 1024;

const READ_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder, not a file',
};

/** Reads a text file as people save it: UTF-8 or UTF-16, with or without a BOM, LF or CRLF. */
export function readText(path: string, maxBytes: number): string {
  return decodeText(readBytes(path, maxBytes), path);
}

export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    // A legacy code page cannot be told from its bytes, and a wrong guess would alter the text.
    const lines = new TextDecoder(encoding).decode(bytes).split('\n');
    const line = lines.findIndex((text) => text.includes('\ufffd')) + 1;
    throw new ReviewgapError(`${name}:${line}: this is not ${encoding.toUpperCase()} text.`, {
      hint: 'Save the file as UTF-8.',
      code: 'bad-file',
      cause,
    });
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

function readBytes(path: string, maxBytes: number): Uint8Array {
  let problem: string;
  try {
    if (statSync(path).size <= maxBytes) return readFileSync(path);
    problem = `it is larger than the limit of ${maxBytes / MEGABYTE} MB`;
  } catch (error) {
    problem = READ_PROBLEMS[systemCodeOf(error) ?? ''] ?? messageOf(error);
  }
  throw new ReviewgapError(`Cannot read ${path}: ${problem}.`, { code: 'bad-file' });
}
