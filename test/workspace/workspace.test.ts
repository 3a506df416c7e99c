import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';
import { openWorkspace } from '../../src/workspace/workspace.js';
import { scratchDir } from '../support/scratch.js';

const configFrom = (content) =>
  openWorkspace('.', scratchDir({ 'reviewgap.config.json': content })).config;

it('is --dir, else the nearest folder with a configuration, else .reviewgap', () => {
  const top = scratchDir({ 'team/reviewgap.config.json': {}, 'team/src/a.ts': '' });
  expect(openWorkspace('../../own', join(top, 'team/src')).root).toBe(join(top, 'own'));
  expect(openWorkspace(undefined, join(top, 'team/src')).root).toBe(join(top, 'team'));
  expect(openWorkspace(undefined, top).root).toBe(join(top, '.reviewgap'));
  expect(() => openWorkspace('team/src/a.ts', top)).toThrow('is a file');
  expect(() => openWorkspace('', top)).toThrow('--dir is empty');
});

describe('the configuration', () => {
  const clean = '{\n"repos": ["acme/shop"],\n"agents": ["copilot"],\n"judge": "local"\n}\n';

  it.each([
    ['a BOM', `\ufeff${clean}`],
    ['CRLF and blank lines', `\r\n${clean.replaceAll('\n', '\r\n\r\n')}`],
    ['UTF-16 LE', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['other letter case', clean.replace(/repos|copilot|local/g, (word) => word.toUpperCase())],
    ['a comment and a trailing comma', clean.replace('"local"', '"local", // ours')],
    ['a pasted address', clean.replace('acme/shop', 'https://github.com/acme/shop')],
  ])('reads the same with %s', (_name, content) => {
    expect(configFrom(content)).toEqual(configFrom(clean));
    expect(configFrom(content)).toMatchObject({ repos: ['acme/shop'], agents: ['copilot'] });
  });

  it.each([
    ['', /reviewgap\.config\.json is empty/],
    ['{\n  "repos": ["a/b"\n  "c/d"]}', /reviewgap\.config\.json:3:3: this is not valid JSON/],
    [Buffer.from('{\n"org": "caf\xe9"}', 'latin1'), /json:2: this is not UTF-8/],
    [Buffer.from(clean, 'utf16le'), /json:1:2: this is not valid JSON/],
    ['{\n<<<<<<< HEAD\n"org": "a"\n=======\n"org": "b"\n>>>>>>> x\n}', /json:2: .*merge conflict/],
    [{ repo: ['a/b'] }, /Unknown key "repo"\. Did you mean "repos"\?/],
    [{ Version: 2, laterKey: true }, /is in format 2/],
    [{ repos: [], Repos: [] }, /"Repos" repeats the key "repos"/],
    [{ repos: ['shop'] }, /repos\[0\] is not a repository/],
    [{ judge: 'locl' }, /Did you mean "local"\?/],
    [{ customAgents: [{ id: 'ours' }] }, /customAgents\[0\]: needs "logins", "marker" or both/],
    [{ version: 2, future: true }, /is in format 2/],
    [{ version: '1' }, /version is text; write 1 without quotes/],
    [' '.repeat(1024 * 1024 + 1), /larger than the limit of 1 MB/],
  ])('names the cause of bad file %#', (content, message) => {
    expect(() => configFrom(content)).toThrow(message);
  });

  it('opens the sample of format 1', () => {
    const { config } = openWorkspace(packagePath('test/fixtures/formats/config-1'), '.');
    expect(config).toMatchObject({
      repos: ['acme/shop'],
      customAgents: [{ id: 'house', logins: ['house-review'], marker: '<!-- house -->' }],
      llm: { provider: 'openai-compatible', maxCalls: 200 },
      watch: { command: ['agent', '--json'] },
    });
  });
});
