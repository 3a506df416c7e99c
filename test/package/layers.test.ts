import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';

const LAYERS =
  `util files model text workspace github classify store gather taxonomy judges audit mine
  suggest replay report guard loop pipeline cli index.ts`.split(/\s+/);

const sources = readdirSync(packagePath('src'), { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => path.replaceAll(sep, '/'))
  .map((file) => ({ file, text: readFileSync(packagePath('src', file), 'utf8') }));

const matchesOf = (pattern) =>
  sources.flatMap(({ file, text }) =>
    [...text.matchAll(pattern)].map(([, name]) => ({ file, name })),
  );

// Imports of types and those on demand count too.
const imports = matchesOf(/(?:from |import[( ])'([^']+)'/g);
const ownImports = imports
  .filter(({ name }) => name.startsWith('.'))
  .map(({ file, name }) => ({
    file,
    target: posix.join(file, '..', name).replace(/\.js$/, '.ts'),
  }));

const rankOf = (path) => LAYERS.indexOf(path.split('/')[0]);

/** Each cycle that a depth-first walk meets, as "a > b > a". */
function cyclesIn(edges) {
  const cycles = [];
  const done = new Set();
  function walk(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    if (path.includes(file) || done.has(file)) return;
    for (const edge of edges) if (edge.file === file) walk(edge.target, [...path, file]);
    done.add(file);
  }
  for (const { file } of edges) walk(file, []);
  return [...new Set(cycles)];
}

it('imports only from earlier stages', () => {
  expect(sources.map(({ file }) => file).filter((file) => rankOf(file) < 0)).toEqual([]);
  expect(ownImports.filter(({ file, target }) => rankOf(target) > rankOf(file))).toEqual([]);
});

it('has no import cycle', () => {
  expect(cyclesIn(ownImports)).toEqual([]);
  const backwards = { file: 'util/errors.ts', target: 'files/read-text.ts' };
  expect(cyclesIn([backwards, ...ownImports])).toContain(
    'util/errors.ts > files/read-text.ts > util/errors.ts',
  );
});

it.each([
  ['@octokit/', 'github/'],
  ['kysely', 'store/'],
  ['better-sqlite3', 'store/'],
  ['commander', 'cli/'],
  ['markdown-it', 'text/'],
])('uses %s only in %s', (library, folder) => {
  const users = imports.filter(({ name }) => name.startsWith(library)).map(({ file }) => file);
  expect(users).not.toEqual([]);
  expect(users.filter((file) => !file.startsWith(folder))).toEqual([]);
});

it('makes folders only through makeFolder, which cannot hang', () => {
  const makers = matchesOf(/\b(mkdir(?:Sync)?)\(/g).map(({ file }) => file);
  expect(makers).toEqual(['files/write-text.ts']);
});

it('declares no type name twice', () => {
  const declared = matchesOf(
    /^ *(?:export )?(?:abstract )?(?:interface|class|enum|type(?= \w+(?:<| =))) (\w+)/gm,
  );
  expect(declared).toContainEqual({ file: 'workspace/period.ts', name: 'Period' });
  const repeated = declared.filter((one) =>
    declared.some((other) => other !== one && other.name === one.name),
  );
  expect(repeated).toEqual([]);
});
