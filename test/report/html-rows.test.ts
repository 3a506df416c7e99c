import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { renderHtml } from '../../src/report/render.js';
import { audit, botFinding, figuresOf, gap, gaps, ran, times } from '../mine/invented.js';
import { menuOf, reportPages, rowsOf, searchOf, statusOf } from '../support/report-page.js';
import { busyAudits, busyFigures } from './busy-month.js';

const busy = renderHtml(busyFigures());
const { open, visit } = reportPages();
const hashOf = (page) => new URL(page.url()).hash;

describe('a finding', () => {
  const low = botFinding('alpha', { text: 'Nit: the lock is late.', severity: 'low' });
  const nearby = botFinding('beta', { text: 'Rename this variable.', line: 9 });
  const race = gap({
    kind: 'under-rated',
    severity: 'critical',
    text: 'Two writers race here.',
    comment: `**Two \`things\`.**\n\nTwo writers race here.\n\n${'More. '.repeat(900)}Zanzibar.\n\n~~~suggestion\nlock();\n~~~`,
    hunk: ' open();\n-save();\n+write();',
    reason: 'It names a data race.',
    judge: 'invented',
    matches: [low],
    by_agent: { alpha: 'under-rated', beta: 'missed', gamma: 'not-seen' },
  });
  const struck = (id, before_correction) => {
    const url = `https://github.com/acme/shop/pull/12#discussion_r${id}`;
    return { id, url, text: `Thanks ${id}`, reason: 'Corrected: praise.', before_correction };
  };
  const page12 = renderHtml(
    figuresOf([
      audit({
        pr: 'acme/shop#12',
        by_agent: { alpha: ran(), beta: ran(), gamma: ran() },
        gaps: [{ ...race, url: 'https://github.com/acme/shop/pull/12#discussion_r5' }],
        novel_findings: [botFinding('beta', { line: 400 }), nearby],
        non_findings: [struck('1', 'missed'), struck('2', 'not-seen'), struck('3', 'matched')],
      }),
      audit({
        pr: 'acme/shop#123',
        gaps: [
          gap({
            url: 'https://github.com/acme/shop/pull/123#discussion_r6',
            text: 'A test is missing.',
            corrected: true,
            before_correction: 'no-finding',
          }),
        ],
      }),
    ]),
  );

  it('opens to the whole comment, the code, the bots, the reason and the judge', async () => {
    const row = rowsOf(await open(page12)).first();
    expect(await row.getAttribute('data-finding')).toBe(race.id);
    expect(await row.innerText()).not.toContain('Zanzibar');
    await row.locator('summary').press('Enter');
    const shown = (await row.innerText()).replace(/\s+/g, ' ');
    for (const part of [
      'Two things. Two writers race here. More.',
      'More. Zanzibar. lock();',
      'open(); -save(); +write();',
      'alpha raised it, but only as low src/cart/total.ts:7 Nit: the lock is late.',
      'beta came nearest, in this file src/cart/total.ts:9 Rename this variable.',
      'gamma has no finding on this PR.',
      'It names a data race. Judge: invented.',
      'alpha: under-rated beta: missed gamma: not seen',
    ]) {
      expect(shown).toContain(part);
    }
    expect(await row.getByText('came nearest').getAttribute('href')).toBe(nearby.url);
  });

  it('has a status for each bot', async () => {
    const page = await open(page12, { at: '#findings?status=under-rated' });
    expect(await rowsOf(page).count()).toBe(1);
    await menuOf(page, 'bot').selectOption('beta');
    expect(await statusOf(page)).toBe('No finding matches.');
    await menuOf(page, 'status').selectOption('missed');
    expect(await rowsOf(page).getAttribute('data-finding')).toBe(race.id);
  });

  it('is marked if corrected, and counted if struck out', async () => {
    const page = await open(page12);
    await page.getByRole('link', { name: '1 finding', exact: true }).last().click();
    expect(await rowsOf(page).locator('.badge').allTextContents()).toEqual(['gap', 'corrected']);
    expect(await rowsOf(page).textContent()).toContain('which had it as “no finding”');
    const count = page.locator('#summary p', { hasText: '2 gaps were struck out by hand' });
    await count.getByRole('link', { name: '2 gaps' }).click();
    expect(await rowsOf(page).locator('summary').allTextContents()).toEqual([
      'Thanks 1',
      'Thanks 2',
    ]);
  });

  it('is found by its whole comment or its address, and by nothing hidden', async () => {
    const page = await open(page12);
    const found = {};
    const expected = {
      zanzibar: ['#12'],
      '`lock();`': ['#12'],
      '#12': ['#12'],
      'ACME/shop#123': ['#123'],
      'https://github.com/acme/shop/pull/12': ['#12'],
      'https://github.com/acme/shop/pull/12/files': ['#12'],
      'src/cart': ['#12', '#123'],
      // Both have the category missing-skill-guidance.
      missing: ['#123'],
      github: [],
      judge: [],
    };
    for (const words of Object.keys(expected)) {
      await searchOf(page).fill(words);
      found[words] = await rowsOf(page).locator('.where a').allTextContents();
    }
    expect(found).toEqual(expected);
  });

  it('opens by itself at an address that names it', async () => {
    const page = await open(page12, { at: `#findings?id=${race.id}` });
    expect(await rowsOf(page).innerText()).toContain('Zanzibar');
  });
});

describe('a view', () => {
  it('lives in the address, through a reload, Back and Forward', async () => {
    const page = await open(busy);
    expect(await statusOf(page)).toBe('Showing 20 of 64 findings.');
    await menuOf(page, 'status').selectOption('matched');
    await searchOf(page).pressSequentially('overflow');
    expect(hashOf(page)).toBe('#findings?status=matched&q=overflow');
    await page.reload();
    expect(await statusOf(page)).toBe('Showing 20 of 24 findings.');
    expect(await searchOf(page).inputValue()).toBe('overflow');

    // All of the typing is one step.
    await page.goBack();
    await expect.poll(() => statusOf(page)).toBe('Showing 20 of 25 findings.');
    expect(await searchOf(page).inputValue()).toBe('');
    await page.goBack();
    await expect.poll(() => statusOf(page)).toBe('Showing 20 of 64 findings.');
    await page.goForward();
    await expect.poll(() => menuOf(page, 'status').inputValue()).toBe('matched');
  });

  it('opens at its rows, and outlasts a visit to another section', async () => {
    const page = await open(busy, { at: '#bot-findings?bot=beta&outcome=addressed&utm=mail' });
    expect((await page.locator('#evidence').boundingBox()).y).toBeLessThan(100);
    expect(await statusOf(page)).toBe('Showing 20 of 24 findings.');
    await page.getByRole('navigation').getByText('Coverage').click();
    expect((await page.locator('#coverage').boundingBox()).y).toBeLessThan(100);
    await page.reload();
    expect(await page.locator('.chosen button:visible').allTextContents()).toEqual([
      'Bot: beta',
      'Outcome: addressed',
    ]);
    await page.getByRole('button', { name: 'Remove the filter Outcome' }).click();
    expect(hashOf(page)).toBe('#bot-findings?bot=beta');
  });

  it('can be narrowed by what has no menu', async () => {
    const page = await open(busy);
    const expected = {
      '#findings?path=src/': 64,
      '#findings?path=src': 0,
      '#findings?not.status=gap': 26,
      '#findings?topic=locks&topic=no+topic': 2,
      '#findings?repo=acme/till&serious=yes': 1,
      '#prs?path=docs/&since=2026-03-04&before=2026-03-07': 3,
      '#prs?bot=alpha&stage=failed': 1,
      '#prs?topic=no+topic': 1,
      '#prs?topic=no+topic&serious=yes': 0,
      '#prs?constructor=1&__proto__=2&%=%': 28,
    };
    const found = {};
    for (const hash of Object.keys(expected)) {
      await page.evaluate((to) => location.assign(to), hash);
      found[hash] = Number(/of (\d+)/.exec(await statusOf(page))?.[1] ?? 0);
    }
    expect(found).toEqual(expected);
  });

  it('says in print that it is filtered, and only then', async () => {
    const page = await open(busy, { at: '#prs?topic=locks&q=change' });
    const notices = page.locator('.filtered:visible');
    expect(await notices.count()).toBe(0);
    await page.emulateMedia({ media: 'print' });
    const notice =
      'This print is filtered. Its list of PRs has only these: Topic: Locks; Search: change. The figures are not filtered.';
    expect(await notices.allTextContents()).toEqual([notice, notice]);
    await page.evaluate(() => location.assign('#prs'));
    expect(await notices.count()).toBe(0);
  });

  it('works by keyboard alone', async () => {
    const page = await open(busy);
    await page.getByRole('navigation').getByText('Evidence').press('Enter');
    // Past the three tabs.
    for (const key of times(4, () => 'Tab')) await page.keyboard.press(key);
    await page.keyboard.type('empty cart\n');
    expect(await statusOf(page)).toBe('Showing 20 of 36 findings.');
    await page.getByRole('button', { name: 'Show more' }).press('Enter');
    expect(await rowsOf(page).count()).toBe(36);
    const focused = rowsOf(page).nth(20).locator(':focus');
    expect(await focused.evaluate((link) => getComputedStyle(link).outlineStyle)).toBe('solid');
  });

  it('has every row without JavaScript', async () => {
    const page = await open(busy, { javaScriptEnabled: false });
    expect(await rowsOf(page).count()).toBe(64 + 49 + 28);
    expect(await page.locator('form:visible').count()).toBe(0);
  });
});

describe('a huge period', () => {
  const hugePage = (text) =>
    renderHtml(
      figuresOf(
        times(210, () =>
          audit({
            gaps: gaps(10, { text, hunk: text.slice(0, 800) }),
            novel_findings: times(10, () => botFinding('alpha', { text })),
          }),
        ),
      ),
    );

  it('is capped under 5 MB, and says which rows and texts are cut', async () => {
    const html = hugePage('A long remark on the `total` of the cart. '.repeat(100));
    expect(Buffer.byteLength(html)).toBeLessThan(5_000_000);
    const page = await open(html);
    expect(await page.locator('#findings .rows > li').count()).toBe(2000);
    expect(await page.locator('#findings .capped').textContent()).toMatch(
      /first 2,000 of 2,100 findings.* 2,000 long comments are cut short/,
    );
    expect(await page.locator('#bot-findings .capped').textContent()).toContain('of 2,100');
    expect(await rowsOf(page).first().textContent()).toMatch(/Cut at \d+ of 4,200 characters/);
  }, 120_000);

  it('stays under 5 MB where every character takes several bytes', () => {
    expect(Buffer.byteLength(hugePage('"語`&`'.repeat(400)))).toBeLessThan(5_000_000);
  }, 120_000);
});

it("takes a server's script and style, and fresh figures without a reload", async () => {
  const audits = busyAudits();
  const extras = { script: 'tools.js', style: 'tools.css' };
  const files = {
    '/': ['text/html', renderHtml(figuresOf(audits), extras)],
    '/fresh': ['text/html', renderHtml(figuresOf(audits.slice(1)), extras)],
    '/tools.css': ['text/css', 'h1 { color: rgb(1, 2, 3) }'],
    '/tools.js': [
      'text/javascript',
      `window.refresh = async () => {
        const detail = new DOMParser().parseFromString(await (await fetch('fresh')).text(), 'text/html');
        document.dispatchEvent(new CustomEvent('reviewgap:replace', { detail }));
      };`,
    ],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ['text/plain', ''];
    response.setHeader('content-type', type).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const mayLoad = (url) => url.startsWith(origin);
  const page = await visit(origin, { at: '#findings?status=gap', mayLoad });
  expect(await page.locator('h1').evaluate((h1) => getComputedStyle(h1).color)).toBe(
    'rgb(1, 2, 3)',
  );
  await rowsOf(page).first().locator('summary').press('Enter');
  await page.evaluate(() => window.refresh());
  expect(await statusOf(page)).toBe('Showing 20 of 37 findings.');
  expect(await rowsOf(page).first().locator('[open] > :focus').count()).toBe(1);
  await menuOf(page, 'status').selectOption('matched');
  expect(await statusOf(page)).toBe('Showing 20 of 24 findings.');
  expect(busy).not.toContain("'self'");
});
