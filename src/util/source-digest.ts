import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from './digest.js';
import { packagePath } from './package-files.js';

const VALUE_IMPORT = /^(?:import|export) (?!type\b)[^;']*?from '(\.[^']+)'/gm;
const COMMENT_LINE = /^(?:\/\/|\/\*\*|\*(?: |\/|$))/;

/**
 * A digest of the code of a module and all that it imports, by default the classifier. Comments,
 * indentation and line ends do not count.
 */
export function sourceDigest(entry = packagePath('src', 'classify', 'classify-pull.ts')): string {
  return digest([...sourceFiles([entry]).values()].map(codeLines));
}

/** Some files and all that they import, with the text of each. */
export function sourceFiles(entries: string[]): Map<string, string> {
  const paths = new Set(entries);
  const sources = new Map<string, string>();
  for (const path of paths) {
    const source = readFileSync(path, 'utf8');
    for (const [, target = ''] of source.matchAll(VALUE_IMPORT)) {
      paths.add(join(dirname(path), target.replace(/\.js$/, '.ts')));
    }
    sources.set(path, source);
  }
  return sources;
}

export function codeLines(source: string): string[] {
  const lines = source.split('\n').map((line) => line.trim());
  return lines.filter((line) => line !== '' && !COMMENT_LINE.test(line));
}
