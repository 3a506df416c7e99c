import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { classifierStamp } from '../../src/classify/classify-pull.js';
import { packagePath } from '../../src/util/package-files.js';
import { sourceDigest } from '../../src/util/source-digest.js';
import { NO_SETTINGS } from '../support/classified.js';
import { scratchDir } from '../support/scratch.js';

/** Tells whether an edit to one file of a copy of the source changes the digest. */
function copyOfSource() {
  const root = join(scratchDir(), 'classify');
  cpSync(packagePath('src'), join(root, '..'), { recursive: true });
  const entry = join(root, 'classify-pull.ts');
  const before = sourceDigest(entry);
  return (file, edit) => {
    const source = readFileSync(join(root, file), 'utf8');
    writeFileSync(join(root, file), edit(source));
    const after = sourceDigest(entry);
    writeFileSync(join(root, file), source);
    return after !== before;
  };
}

describe('the stamp', () => {
  it('changes with any adapter, with the rest of the classifier and with its helpers', () => {
    const changesDigest = copyOfSource();
    const files = readdirSync(packagePath('src', 'classify', 'agents'), { recursive: true })
      .filter((file) => file.endsWith('.ts') && file !== 'adapter.ts')
      .map((file) => join('agents', file));
    const others = [
      'items.ts',
      '../text/markdown/parse.ts',
      '../text/english/states-finding.ts',
      '../util/text.ts',
    ];
    const unnoticed = [...files, ...others].filter(
      (file) => !changesDigest(file, (source) => `${source}\nexport const added = 1;\n`),
    );
    expect(unnoticed).toEqual([]);
  });

  it('stays the same when only comments or line ends change', () => {
    const reworded = (source) =>
      `// A note.\n/**\n * More.\n */\n${source}`.replaceAll('\n', '\r\n');
    expect(copyOfSource()('items.ts', reworded)).toBe(false);
  });

  it('changes with each setting that says who is who', () => {
    const stamps = [
      {},
      { ignoreLogins: ['a'] },
      { humanLogins: ['a'] },
      { adapters: [{ id: 'own', logins: [], read: () => 'one way' }] },
      { adapters: [{ id: 'own', logins: [], read: () => 'another' }] },
      { adapters: [{ id: 'own', logins: [], read: () => 'another', version: '2' }] },
      { customAgents: [{ id: 'house', logins: ['a'] }] },
      { customAgents: [{ id: 'house', marker: 'a' }] },
      { customAgents: [{ id: 'house', marker: 'a', givesVerdicts: true }] },
    ].map((settings) => classifierStamp({ ...NO_SETTINGS, ...settings }));
    expect(new Set(stamps).size).toBe(stamps.length);
  });

  it('ignores other settings, and the order and case of logins', () => {
    expect(
      classifierStamp({ ...NO_SETTINGS, ignoreLogins: ['B', 'a'], repos: ['acme/shop'] }),
    ).toBe(classifierStamp({ ...NO_SETTINGS, ignoreLogins: ['a', 'b'], humanLogins: [] }));
  });
});
