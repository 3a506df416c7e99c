import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withLock } from '../../src/files/lock.js';
import { parseJson, parseJsonLines } from '../../src/files/parse-json.js';
import { parseYaml } from '../../src/files/parse-yaml.js';
import { writeText } from '../../src/files/write-text.js';
import { gather } from '../../src/pipeline/gather.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { byFileName, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

describe('a merge conflict', () => {
  it.each([
    [parseJson, `{\n${conflict('"a": 1', '"a": 2')}}`],
    [parseJsonLines, `{"a": 0}\n${conflict('{"a": 1}', '{"a": 2}')}`],
    [parseYaml, `list:\n${conflict('  - a', '  - b')}`],
    [parseYaml, 'a: 1\n>>>>>>> main\n'],
  ])('is named, with its line (%#)', (parse, text) => {
    expect(() => parse(text, 'f')).toThrow('f:2: this is an unresolved git merge conflict.');
  });

  it('is only text when a comment quotes one', () => {
    const note = conflict('a', 'b');
    expect(parseJson(`{"note": ${JSON.stringify(note)},}`, 'f')).toEqual({ note });
    expect(parseYaml(`note: |\n${note.replace(/^(?=.)/gm, '  ')}`, 'f').value).toEqual({ note });
  });
});

describe('deep nesting', () => {
  it.each([
    [parseJson, `${nested(50_000)},`],
    [parseJsonLines, `${nested(50_000)},`],
    [parseYaml, `a: ${nested(20_000)}`],
    [parseYaml, `${'- '.repeat(20_000)}a\nb`],
  ])('names the file (%#)', (parse, text) => {
    const error = { code: 'bad-file', message: expect.stringMatching(/^deep\.txt/) };
    expect(() => parse(text, 'deep.txt')).toThrow(expect.objectContaining(error));
  });

  it('does not stop an import', async () => {
    const from = scratchDir({ '0.json': `${nested(50_000)},`, ...byFileName([pullFile()]) });
    expect(await gather(contextAt(), { from })).toMatchObject({
      fetched: 1,
      missing: { files: [expect.stringContaining('0.json')] },
    });
  });
});

describe('a folder that cannot be made', () => {
  it('is named when a file is in its way', async () => {
    const path = join(scratchDir({ file: '' }), 'file/folder/a.txt');
    expect(() => writeText(path, '')).toThrow(/Cannot write .*a file, not a folder/);
    await expect(withLock(path, () => {})).rejects.toMatchObject({ code: 'cannot-write' });
  });

  it
    .runIf(existsSync('/proc/self'))
    .each([
      ['demo'],
      ['taxonomy', 'add', 'a', '--definition', 'A.'],
      ['gather', '--from', 'data/demo/pulls'],
    ])('is refused under /proc by %s', async (...args) => {
    const cwd = process.cwd();
    expect(await runCli([...args, '--offline', '--dir', '/proc/x'], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Cannot .*\/proc\/x/),
    });
  });
});
