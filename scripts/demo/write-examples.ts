// Runs the demo, and keeps one audit and its Markdown report as the checkout's examples.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeText } from '../../src/files/write-text.js';
import { runDemo } from '../../src/pipeline/demo.js';
import { renderMarkdown } from '../../src/report/render.js';
import { packagePath } from '../../src/util/package-files.js';
import { createContext } from '../../src/workspace/context.js';

const dir = mkdtempSync(join(tmpdir(), 'reviewgap-examples-'));
const figures = await runDemo({ ...createContext({ dir }), now: new Date('2026-04-13T09:00:00Z') });
writeText(packagePath('reports', 'example.md'), renderMarkdown(figures));
cpSync(join(dir, 'audits/example/payments/108.json'), packagePath('audits', 'example.json'));
rmSync(dir, { recursive: true });
