import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { renderHtml } from '../../src/report/render.js';
import { launchBrowser } from './browser.js';
import { scratchDir } from './scratch.js';

/** One browser for a test file. A test fails if its page logs anything or loads anything else. */
export function reportPages() {
  let browser = null;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** `at` is the part of the address from the `#`. */
  async function visit(url, { at = '', mayLoad = (other) => other === url, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => problems.push(message.text()));
    page.on('request', (request) => mayLoad(request.url()) || problems.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(url + at);
    return page;
  }

  /** Opens figures, or a page already made of them, from disk. */
  function open(report, options) {
    const html = typeof report === 'string' ? report : renderHtml(report);
    const file = join(scratchDir({ 'report.html': html }), 'report.html');
    return visit(pathToFileURL(file).href, options);
  }

  return { open, visit };
}

export const rowsOf = (page) => page.locator('.rows > li:visible');
export const statusOf = (page) => page.locator('.list:visible [role=status]').textContent();
export const searchOf = (page) => page.locator('.list:not([hidden]) input');
export const menuOf = (page, name) => page.locator(`.list:not([hidden]) select[name=${name}]`);

export async function seriousAxeFaults(page, within = 'html') {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (css) => window.axe.run(css, { preload: false, resultTypes: ['violations'] }),
    within,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Follows every count's link, and gives its text, its count and how many rows it led to. */
export function followCounts(page) {
  return page.locator('a[data-count]').evaluateAll((links) => {
    const found = new Map();
    const rowsBehind = (link) => {
      link.click();
      const status = document.querySelector('.list:not([hidden]) [role=status]').textContent;
      return Number(/ of ([\d,]+)/.exec(status)?.[1].replaceAll(',', '') ?? 0);
    };
    return links.map((link) => {
      const { textContent: text, hash: to } = link;
      if (!found.has(to)) found.set(to, rowsBehind(link));
      return { text, to, count: Number(link.dataset.count), rows: found.get(to) };
    });
  });
}
