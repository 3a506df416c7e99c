// Runs the demo, and keeps a picture of its report's first screen for the README.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runDemo } from '../../src/pipeline/demo.js';
import { renderHtml } from '../../src/report/render.js';
import { packagePath } from '../../src/util/package-files.js';
import { createContext } from '../../src/workspace/context.js';
import { launchBrowser } from '../../test/support/browser.js';

const WIDTH = 1240;
const MARGIN = 16;

const dir = mkdtempSync(join(tmpdir(), 'reviewgap-picture-'));
const figures = await runDemo(createContext({ dir }));
rmSync(dir, { recursive: true });

const browser = await launchBrowser();
const page = await browser.newPage({
  viewport: { width: WIDTH, height: 1000 },
  deviceScaleFactor: 1.25,
});
await page.setContent(renderHtml(figures));
const { y, height } = await page.locator('#summary').boundingBox();
await page.screenshot({
  path: packagePath('docs', 'report.png'),
  clip: { x: 0, y: 0, width: WIDTH, height: y + height + MARGIN },
});
await browser.close();
