import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  codeBlocksOf,
  leavesFenceOpen,
  opensWithBlock,
} from '../../../src/text/markdown/blocks.js';
import { packagePath } from '../../../src/util/package-files.js';

it.each([
  ['in a list item', '1. ```suggestion\n   a\n   ```', 'suggestion', 'a'],
  ['of tildes, with CRLF', '~~~ suggestion\r\na\r\n~~~', 'suggestion', 'a'],
  ['that is a diff of another', '```diff\n ```\n-a\n+b\n```', 'diff', ' ```\n-a\n+b'],
])('reads a fence %s', (_, text, language, code) => {
  expect(codeBlocksOf(text)).toMatchObject([{ language, code, isClosed: true }]);
});

it.each([
  ['```\na\n```', false],
  ['````\n```\na\n```\n````', false],
  ['```\na', true],
  ['```js\na\n\nText\n\n```js\nb\n```', true],
])('%j leaves a fence open: %s', (text, isOpen) => {
  expect(leavesFenceOpen(text)).toBe(isOpen);
});

it.each([
  ['- a', true],
  ['```\na\n```', true],
  ['| a |', true],
  ['-1 is returned', false],
  ['', false],
])('%j opens with a block: %s', (text, expected) => {
  expect(opensWithBlock(text)).toBe(expected);
});

it('is the only reader of fences', () => {
  const looksForFence = /[`~]\{3|(?:\/|includes\(|With\()[^\n ]*(?:```|~~~)/;
  const readers = readdirSync(packagePath('src'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .filter((path) => looksForFence.test(readFileSync(packagePath('src', path), 'utf8')));
  expect(readers).toEqual([]);
});
