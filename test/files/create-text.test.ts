import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createText } from '../../src/files/write-text.js';
import { scratchDir } from '../support/scratch.js';

it('creates a file and its folder, never replaces one, and leaves no draft', () => {
  const folder = join(scratchDir(), 'new');
  const path = join(folder, '1.json');
  expect([createText(path, 'first'), createText(path, 'second')]).toEqual([true, false]);
  expect(readFileSync(path, 'utf8')).toBe('first');
  expect(readdirSync(folder)).toEqual(['1.json']);
  expect(createText(join(path, 'inside'), 'third')).toBe(false);
});
