import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { readAudit } from '../../src/audit/audit-files.js';
import { readCorrections } from '../../src/audit/corrections/corrections-file.js';
import { scratchDir } from '../support/scratch.js';

// Users have stored files like these samples. Every later release must open them whole.
const sample = (name) => fileURLToPath(new URL(`../fixtures/formats/${name}`, import.meta.url));

it('opens an audit in format 1', () => {
  const text = readFileSync(sample('audit-1.json'), 'utf8');
  const dir = scratchDir({ 'acme/shop/1.json': text });
  expect(readAudit(join(dir, 'acme/shop/1.json'))).toMatchObject(JSON.parse(text));
});

it('opens corrections in format 1', () => {
  const { entries } = readCorrections(sample('corrections-1.yaml'));
  expect(entries.map(({ ref, correction }) => [ref.item.source_id, correction])).toEqual([
    [
      1006,
      { is: 'matched', matches: ['acme/shop#1#discussion_r1002'], note: 'Both mean the heading.' },
    ],
    [1005, { is: 'gap', category: 'missing-test-coverage', topic: 'concurrency' }],
    [1007, { is: 'no-finding' }],
  ]);
});
