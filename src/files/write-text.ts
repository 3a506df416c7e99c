import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';
import { safeJson } from '../util/text.js';

const WRITE_PROBLEMS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EACCES: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOENT: 'nothing can be created there',
  ENOTDIR: 'a part of that path is a file, not a folder',
};

/**
 * Replaces a file whole or not at all, making its folder if need be.
 * `durable: false` skips the wait for the disk, for the many files that a run can make again.
 */
export function writeText(path: string, text: string, { durable = true } = {}): void {
  try {
    makeFolder(dirname(path));
    writeFileAtomic.sync(path, text, { fsync: durable });
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/**
 * Creates a file whole, but never in the place of another, so it needs no lock. It gives false for
 * any failure, such as a disk without hard links, and `writeText` then succeeds or explains.
 */
export function createText(path: string, text: string): boolean {
  const draft = `${path}.${randomUUID()}`;
  try {
    makeFolder(dirname(path));
    writeFileSync(draft, text);
    linkSync(draft, path);
    return true;
  } catch {
    return false;
  } finally {
    if (existsSync(draft)) unlinkSync(draft);
  }
}

/** Makes a folder and its parents. Node's own `recursive` never returns for a path like /proc/x. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another process may have made it in the meantime.
    if (systemCodeOf(error) !== 'EEXIST') throw error;
  }
}

/** A system error in plain words. */
export function cannotWrite(path: string, cause: unknown): ReviewgapError {
  const problem = WRITE_PROBLEMS[systemCodeOf(cause) ?? ''] ?? messageOf(cause);
  return new ReviewgapError(`Cannot write ${path}: ${problem}.`, { code: 'cannot-write', cause });
}

/** The text of a JSON file. It is safe to print, as a person may do with `cat`. */
export function toJsonText(value: unknown): string {
  return `${safeJson(value, 2)}\n`;
}
