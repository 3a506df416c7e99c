import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { figuresSchema } from '../../src/mine/figures/figures.js';
import { renderHtml, renderJson, renderMarkdown } from '../../src/report/render.js';
import { figuresOf } from '../mine/invented.js';
import { busyFigures } from './busy-month.js';

const SCHEMA_FILE = '../../schemas/report.schema.json';
const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));

it('publishes the schema of the figures (after a change, run vitest with --update)', async () => {
  // As input, objects stay open: later releases add keys, and `report --json` adds `files`.
  const schema = z.toJSONSchema(figuresSchema, { io: 'input' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(SCHEMA_FILE);
});

it.each([
  ['a busy month', busyFigures()],
  ['no PRs', figuresOf([])],
])('writes %s as the schema says, with no key that it lacks', (_name, figures) => {
  const written = JSON.parse(renderJson(figures));
  expect(z.fromJSONSchema(read(SCHEMA_FILE)).safeParse(written).error).toBeUndefined();
  expect(figuresSchema.parse(written)).toEqual(written);
});

it('has a published schema that refuses wrong figures', () => {
  const figures = busyFigures();
  figures.topics[0].per_pr.count = '36';
  expect(z.fromJSONSchema(read(SCHEMA_FILE)).safeParse(figures).success).toBe(false);
});

it('still reads and renders a report of format 1', () => {
  const stored = read('../fixtures/formats/report-1.json');
  const figures = figuresSchema.parse(stored);
  expect(figures).toEqual(stored);
  expect(renderMarkdown(figures)).toContain('1.00 gaps per PR');
  expect(renderHtml(figures)).toContain('No test covers');
});
