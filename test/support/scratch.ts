import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that lasts for one test. Its name has a space, so every test tries such paths. */
export function scratchDir(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'reviewgap test ')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  writeFiles(dir, files);
  return dir;
}

/** Strings and buffers are written as they are, anything else as JSON. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** What `git add` would take from a folder. */
export function unignoredFiles(cwd) {
  execFileSync('git', ['init', '--quiet'], { cwd });
  const listed = execFileSync('git', ['ls-files', '--others', '--exclude-standard'], { cwd });
  return String(listed).trimEnd().split('\n');
}
