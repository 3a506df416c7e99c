import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';

const WRITE_PROBLEMS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EACCES: 'permission is denied',
  EROFS: 'the file system is read-only',
};

/**
 * Replaces a file whole or not at all, making its folder if need be.
 * `durable: false` skips the wait for the disk, for the many files that a run can make again.
 */
export function writeText(path: string, text: string, { durable = true } = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text, { fsync: durable });
  } catch (cause) {
    const problem = WRITE_PROBLEMS[systemCodeOf(cause) ?? ''] ?? messageOf(cause);
    throw new ReviewgapError(`Cannot write ${path}: ${problem}.`, { code: 'cannot-write', cause });
  }
}

export function toJsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
