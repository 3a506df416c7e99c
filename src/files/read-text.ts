import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';

export const MEGABYTE = 1024 * 1024;

const READ_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder, not a file',
};

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7})(?: |$)/m;

/** Reads a text file as people save it: UTF-8, or UTF-16 with a BOM, and with LF or CRLF. */
export function readText(path: string, maxBytes: number): string {
  return decodeText(readBytes(path, maxBytes), path);
}

export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    const lines = new TextDecoder(encoding).decode(bytes).split('\n');
    const line = lines.findIndex((text) => text.includes('\ufffd')) + 1;
    throw new ReviewgapError(`${name}:${line}: this is not ${encoding.toUpperCase()} text.`, {
      hint: 'Save the file as UTF-8.',
      code: 'bad-file',
      cause,
    });
  }
}

/** Teams commit these files, and a parser would blame git's markers on the syntax. */
export function refuseMergeConflict(text: string, file: string, firstLine = 1): void {
  const at = text.search(CONFLICT_MARKER);
  if (at < 0) return;
  const line = firstLine + text.slice(0, at).split('\n').length - 1;
  throw new ReviewgapError(`${file}:${line}: this is an unresolved git merge conflict.`, {
    hint: 'Keep the lines that you want, and delete those that start with <<<<<<<, ======= and >>>>>>>.',
    code: 'bad-file',
  });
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
