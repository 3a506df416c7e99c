import { expect, it } from 'vitest';
import { renderHtml } from '../../src/report/render.js';
import { figuresOf, taxonomyOf, topic } from '../mine/invented.js';
import { followCounts, reportPages, rowsOf } from '../support/report-page.js';
import { variedAudits, variedHistory } from './varied-month.js';

const { open } = reportPages();
const taxonomy = taxonomyOf(topic('tests', { fixedOn: '2026-03-12' }), topic('locks'));

it.each([
  ['no baseline', 1, null],
  ['a baseline', 2, variedAudits(3, '02')],
])(
  'leads from every count to as many rows, with %s',
  async (_name, seed, earlier) => {
    const audits = variedAudits(seed);
    const changes = [{ date: '2026-03-10' }, { date: '2026-03-20', agent: 'alpha' }];
    const more = { changes, history: variedHistory(audits), costs: new Map([['alpha', 100]]) };
    const page = await open(figuresOf(audits, { taxonomy, earlier, ...more }));
    const links = await followCounts(page);
    expect(links.length).toBeGreaterThan(200);
    expect(links.filter(({ count, rows }) => count !== rows)).toEqual([]);
    expect(
      links.filter(({ text, count }) => !text.includes(count.toLocaleString('en-US'))),
    ).toEqual([]);
    const addresses = links.map(({ to }) => to).join(' ');
    for (const filter of ['reviewed_since', 'lines_changed', 'trait', 'size', 'serious_kind']) {
      expect(addresses).toContain(`${filter}=`);
    }
    const linked = await page
      .locator('section:has(a[data-count])')
      .evaluateAll((sections) => sections.map(({ id }) => id));
    expect(linked).toEqual(
      expect.arrayContaining([
        'summary',
        'coverage',
        'gaps',
        'trend',
        'bots',
        'advice',
        'autonomy',
        'checks',
      ]),
    );
  },
  120_000,
);

it("leads from a topic's PRs to those very PRs, and Back returns to the count", async () => {
  const audits = variedAudits(1);
  const page = await open(figuresOf(audits, { taxonomy }));
  const count = page.locator('#gaps a[href="#prs?topic=locks"]').first();
  await count.click();
  const wanted = audits.filter(({ gaps }) => gaps.some((gap) => gap.topic === 'locks'));
  await page.evaluate(() => document.querySelector('#prs .more:not([hidden])')?.click());
  const shown = await rowsOf(page)
    .locator('.where a')
    .evaluateAll((links) => links.map(({ href }) => href));
  expect(shown.toSorted()).toEqual(wanted.map(({ url }) => url).toSorted());
  await page.goBack();
  const isInView = () =>
    count.evaluate((link) => Math.abs(link.getBoundingClientRect().top - 400) < 400);
  await expect.poll(isInView).toBe(true);
});

it('links no count in figures that have no rows', () => {
  const { rows: _, ...released } = figuresOf(variedAudits(1));
  expect(renderHtml(released)).not.toContain('data-count="');
});
