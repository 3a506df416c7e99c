import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { renderHtml } from '../../src/report/render.js';
import { audit, figuresOf, gaps, times } from '../mine/invented.js';
import { launchBrowser } from '../support/browser.js';
import { scratchDir } from '../support/scratch.js';
import { busyFigures } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';

const busy = busyFigures({ demo: true });
let browser = null;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** Opens a report from disk. The test fails if the page logs an error or loads anything else. */
async function open(figures, options = {}) {
  const file = join(scratchDir({ 'report.html': renderHtml(figures) }), 'report.html');
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (request) => request.url() === url || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const rowsOf = (page) => page.locator('#findings tbody tr:visible');
const statusOf = (page) => page.getByRole('status').textContent();
const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

it('answers on the first screen, and each question leads to its evidence', async () => {
  const page = await open(busy);
  const { y, height } = await page.locator('#summary').boundingBox();
  expect(y + height).toBeLessThanOrEqual(800);
  expect(await page.locator('#summary').textContent()).toMatch(
    /Retro agreement[\s\S]*Verdict mismatches/,
  );
  const targets = await page
    .locator('dt a')
    .evaluateAll((links) => links.map(({ hash }) => document.querySelector(hash)?.id));
  expect(targets).toEqual(['coverage', 'gaps', 'trend', 'bots', 'advice', 'autonomy']);
});

it('draws the funnel, the topics, the trend and the bots with intervals', async () => {
  const page = await open(busy);
  for (const mark of [
    '#coverage .interval',
    '#gaps .interval',
    '#trend .range',
    '#bots .interval',
  ]) {
    expect(await page.locator(`${mark}`).count(), mark).toBeGreaterThan(1);
  }
  const drawn = await page
    .locator('#gaps svg.bar')
    .first()
    .evaluate((svg) => {
      const { x1, x2 } = svg.querySelector('.interval line');
      const ticks = [...svg.closest('table').querySelectorAll('thead text')];
      const unit = ticks[1].x.baseVal[0].value / Number(ticks[1].textContent);
      return [x1, svg.querySelector('rect').width, x2].map(({ baseVal }) => baseVal.value / unit);
    });
  const { low, value, high } = busy.topics[0].per_pr;
  expect(drawn).toEqual([low, value, high].map((figure) => expect.closeTo(figure, 2)));
});

describe('the findings', () => {
  it('can be searched and filtered together, and link to their comments', async () => {
    const page = await open(busy);
    expect(await statusOf(page)).toBe('Showing 20 of 64 findings.');
    await page.getByLabel('Search').fill('RACE writers acme/till');
    expect(await rowsOf(page).getByRole('link').getAttribute('href')).toBe(
      busy.findings.items[0].url,
    );
    await page.getByLabel('Status').selectOption({ label: 'matched' });
    expect(await statusOf(page)).toBe('No finding matches.');
    await page.getByLabel('Search').fill('');
    expect(await statusOf(page)).toBe('Showing 20 of 25 findings.');
    await page.getByLabel('Missed by').selectOption({ label: 'beta' });
    expect(await statusOf(page)).toBe('Showing 20 of 24 findings.');
  });

  it('work by keyboard alone', async () => {
    const page = await open(busy);
    await page.getByRole('navigation').getByText('Findings').press('Enter');
    await page.keyboard.press('Tab');
    await page.keyboard.type('empty cart\n');
    expect(await statusOf(page)).toBe('Showing 20 of 36 findings.');
    await page.getByRole('button', { name: 'Show more' }).press('Enter');
    expect(await rowsOf(page).count()).toBe(36);
    const focused = rowsOf(page).nth(20).locator(':focus');
    expect(await focused.evaluate((link) => getComputedStyle(link).outlineStyle)).toBe('solid');
  });

  it('are all there without JavaScript', async () => {
    const page = await open(busy, { javaScriptEnabled: false });
    expect(await rowsOf(page).count()).toBe(64);
    expect(await page.getByLabel('Search').isVisible()).toBe(false);
  });

  it('are capped in a huge period, and say so', async () => {
    const page = await open(figuresOf(times(210, () => audit({ gaps: gaps(10) }))));
    expect(await page.locator('#findings tbody tr').count()).toBe(2000);
    expect(await page.locator('.capped').textContent()).toContain('first 2,000 of 2,100');
  });
});

it('tucks away the end of a long table, except in print', async () => {
  const page = await open(figuresOf(times(20, (index) => audit({ repo: `acme/repo-${index}` }))));
  const rows = page.locator('tr:visible', { hasText: 'acme/repo-' }).filter({ hasNotText: 'src/' });
  expect(await rows.count()).toBe(8);
  await page.emulateMedia({ media: 'print' });
  expect(await rows.count()).toBe(20);
  await page.emulateMedia({ media: 'screen' });
  await page.locator('#bots').getByRole('button', { name: 'Show 12 more rows' }).press('Space');
  expect(await rows.count()).toBe(20);
});

it.each([
  ['light', true],
  ['dark', false],
])('is readable in %s', async (colorScheme, isBright) => {
  const page = await open(busy, { colorScheme });
  const { pageLight, worst } = await page.evaluate(() => {
    const light = (colour) => {
      const [r, g, b] = colour
        .match(/[\d.]+/g)
        .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : light(colour);
    };
    const contrasts = [...document.querySelectorAll('main *:not(svg, svg *)')].map((element) => {
      const ratio = light(getComputedStyle(element).color) / behind(element);
      return Math.max(ratio, 1 / ratio);
    });
    return { pageLight: behind(document.body), worst: Math.min(...contrasts) };
  });
  expect(pageLight > 0.5).toBe(isBright);
  expect(worst).toBeGreaterThanOrEqual(4.5);
});

it.each([320, 970])(
  'needs no sideways scrolling at %i pixels, even with unbroken text',
  async (width) => {
    const page = await open(hostileFigures('W'.repeat(300)), { viewport: { width, height: 700 } });
    await page
      .locator('details')
      .evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute('open')));
    expect(await overflowOf(page)).toBe(0);
  },
);

it('prints in dark ink, with the folds open, every finding and no controls', async () => {
  const page = await open(busy, { colorScheme: 'dark' });
  await page.evaluate(() =>
    window.addEventListener('beforeprint', () => {
      window.closedInPrint = document.querySelectorAll('details:not([open]), tr[hidden]').length;
    }),
  );
  await page.pdf();
  expect(await page.evaluate(() => window.closedInPrint)).toBe(0);
  expect(await page.locator('details[open]').count()).toBe(0);
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('nav:visible, form:visible, button:visible').count()).toBe(0);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    'rgb(255, 255, 255)',
  );
});

it.each(HOSTILE_TEXTS)('keeps %j as text', async (text) => {
  const page = await open(hostileFigures(text));
  const found = await page.evaluate(() => ({
    counts: ['img', 'b', 'h1', 'script', '[onerror], [onload]'].map(
      (css) => document.querySelectorAll(css).length,
    ),
    origins: [
      ...new Set([...document.querySelectorAll('a:not([href^="#"])')].map(({ origin }) => origin)),
    ],
  }));
  expect(found).toEqual({ counts: [0, 0, 1, 1, 0], origins: ['https://github.com'] });
  const [start] = text.split('\n');
  expect(await page.locator('.answer').nth(1).textContent()).toContain(start);
  await page.getByLabel('Search').fill(start);
  expect(await rowsOf(page).first().textContent()).toContain(start);
});

it('says that a period has no PRs, and draws nothing', async () => {
  const page = await open(figuresOf([]));
  expect(await page.locator('main').innerText()).toMatch(/^No PRs were closed in this period/);
  expect(await page.locator('svg, table').count()).toBe(0);
});
