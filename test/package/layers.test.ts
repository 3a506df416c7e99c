import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';

const LAYERS =
  `util files model text workspace github classify store gather taxonomy judges audit mine
  suggest replay report guard loop pipeline cli index.ts`.split(/\s+/);

const imports = readdirSync(packagePath('src'), { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => path.replaceAll(sep, '/'))
  .flatMap((file) =>
    [
      ...readFileSync(packagePath('src', file), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g),
    ].map(([, target]) => ({ file, target })),
  );
const rankOf = (path) => LAYERS.indexOf(path.split('/')[0]);

it('imports only from earlier stages', () => {
  expect(imports.filter(({ file }) => rankOf(file) < 0)).toEqual([]);
  const backwards = imports.filter(
    ({ file, target }) =>
      target.startsWith('.') && rankOf(posix.join(file, '..', target)) > rankOf(file),
  );
  expect(backwards).toEqual([]);
});

it.each([
  ['@octokit/', 'github/'],
  ['kysely', 'store/'],
  ['better-sqlite3', 'store/'],
  ['commander', 'cli/'],
])('uses %s only in %s', (name, folder) => {
  const users = imports.filter(({ target }) => target.startsWith(name)).map(({ file }) => file);
  expect(users).not.toEqual([]);
  expect(users.filter((file) => !file.startsWith(folder))).toEqual([]);
});
