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
  const paths = new Set([entry]);
  const code: string[][] = [];
  for (const path of paths) {
    const source = readFileSync(path, 'utf8');
    for (const [, target = ''] of source.matchAll(VALUE_IMPORT)) {
      paths.add(join(dirname(path), target.replace(/\.js$/, '.ts')));
    }
    const lines = source.split('\n').map((line) => line.trim());
    code.push(lines.filter((line) => line !== '' && !COMMENT_LINE.test(line)));
  }
  return digest(code);
}
