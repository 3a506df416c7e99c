import { expect, it } from 'vitest';
import { audit, figuresOf, times } from '../mine/invented.js';
import { reportPages, rowsOf, searchOf, seriousAxeFaults } from '../support/report-page.js';
import { busyFigures } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';

const busy = busyFigures({ demo: true });
const { open } = reportPages();

const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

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
  const { low, value, high } = busy.topics.toSorted((a, b) => b.serious.prs - a.serious.prs)[0]
    .per_pr;
  expect(drawn).toEqual([low, value, high].map((figure) => expect.closeTo(figure, 2)));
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

it.each([
  ['light', 1280],
  ['dark', 390],
])(
  'has no serious fault by axe, in %s at %i pixels',
  async (colorScheme, width) => {
    const viewport = { width, height: 800 };
    const page = await open(busy, { colorScheme, viewport, at: '#findings?bot=beta&q=e' });
    await page
      .locator('details')
      .evaluateAll((all) => all.map((one) => one.toggleAttribute('open')));
    expect(await seriousAxeFaults(page)).toEqual([]);
    for (const tab of ["Bots' findings", 'PRs']) {
      await page.locator('.tabs').getByText(tab).click();
      expect(await seriousAxeFaults(page, '#evidence')).toEqual([]);
    }
  },
  120_000,
);

it('keeps the headings of tables and the scales of charts on a phone', async () => {
  const page = await open(busy, { viewport: { width: 390, height: 800 } });
  const tables = await page.locator('section > table').evaluateAll((all) => {
    const isShown = (element) =>
      element.checkVisibility() && getComputedStyle(element).clipPath === 'none';
    const labelOf = (cell) => getComputedStyle(cell, '::before').content;
    return all.map((table) => {
      const cells = [...table.tBodies[0].rows[0].cells];
      const unnamed = [...table.tHead.rows[0].cells].filter(
        (head, at) =>
          !isShown(head) && isShown(cells[at]) && !labelOf(cells[at]).includes(head.textContent),
      );
      const [scale, bar] = ['thead svg', 'tbody svg'].map((css) => {
        const box = table.querySelector(css)?.getBoundingClientRect();
        return box && [box.left, box.width].map(Math.round);
      });
      return { unnamed: unnamed.map(({ textContent }) => textContent), scale, bar };
    });
  });
  expect(tables.flatMap(({ unnamed }) => unnamed)).toEqual([]);
  const charts = tables.filter(({ bar }) => bar);
  expect(charts.length).toBeGreaterThan(3);
  for (const { scale, bar } of charts) {
    expect(scale).toEqual(bar);
    expect(scale[1]).toBeGreaterThan(300);
  }
});

it.each([320, 970])(
  'needs no sideways scrolling at %i pixels, even with unbroken text',
  async (width) => {
    const page = await open(hostileFigures('W'.repeat(300)), { viewport: { width, height: 700 } });
    await page
      .locator('details')
      .evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute('open')));
    expect(await overflowOf(page)).toBe(0);
    await searchOf(page).fill('W'.repeat(200));
    expect(await overflowOf(page)).toBe(0);
  },
);

it('prints in dark ink, with the folds open, every finding and no controls', async () => {
  const page = await open(busy, { colorScheme: 'dark' });
  await page.evaluate(() =>
    window.addEventListener('beforeprint', () => {
      window.closedInPrint = document.querySelectorAll(
        '.fold:not([open]), #findings li[hidden]',
      ).length;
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
  expect(found).toEqual({ counts: [0, 0, 1, 2, 0], origins: ['https://github.com'] });
  const [start] = text.split('\n');
  expect(await page.locator('.verdict').nth(1).textContent()).toContain(start);
  await searchOf(page).fill(start);
  expect(await rowsOf(page).first().textContent()).toContain(start);
  expect(await page.locator('#findings .chosen').textContent()).toBe(`Search: ${start}`);

  // The comment's start, the comment, the code, the bot's words, the reason and the judge.
  const row = page.locator('#findings li', { has: page.locator('blockquote') }).first();
  // Code and emphasis lose their marks, and a comment's start also the addresses of its links.
  const bare = (words) => words.replace(/`|\*\*|[[\]_]|\(https:.*?\)/g, '').trim();
  for (const part of ['summary', '.words', 'h4 + pre', 'blockquote', 'details p:last-child']) {
    expect(bare(await row.locator(part).last().textContent()), part).toContain(bare(start));
  }
  for (const list of ['#bot-findings', '#prs', '#struck-out']) {
    expect(bare(await page.locator(`${list} .rows`).textContent()), list).toContain(bare(start));
  }
  await page.evaluate(
    (hash) => Object.assign(location, { hash }),
    `${new URLSearchParams({ path: start })}`.replace(/^/, '#prs?'),
  );
  await page.locator('#prs .chosen').getByText('Path:').waitFor();
  expect(await page.locator('#prs .chosen').textContent()).toBe(`Path: ${start}`);
  expect(await page.locator('img, b, [onerror], [onload]').count()).toBe(0);
});

it('says that a period has no PRs, and draws nothing', async () => {
  const page = await open(figuresOf([]));
  expect(await page.locator('main').innerText()).toMatch(/^No PRs were closed in this period/);
  expect(await page.locator('svg, table').count()).toBe(0);
});
