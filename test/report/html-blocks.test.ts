import { expect, it, vi } from 'vitest';
import { leadFigure, panels, quotation } from '../../src/report/document.js';
import { renderMarkdown } from '../../src/report/render.js';
import { link, rich, rowsLink } from '../../src/report/rich-text.js';
import { reportPages, seriousAxeFaults } from '../support/report-page.js';
import { busyFigures } from './busy-month.js';

const { open } = reportPages();
const HOSTILE = '<img src=x> @everyone';

// The report's own words may use any of these blocks, or none, so the test puts in one of each.
vi.mock('../../src/report/content/write-document.js', async (original) => {
  const { writeDocument } = await original();
  const withBlocks = (document) => {
    const gaps = rowsLink(38, { list: 'findings', status: 'gap' }, '38 gaps');
    const said = quotation(HOSTILE, link('#9', 'https://github.com/acme/shop/pull/9'));
    const summary = {
      ...document.summary,
      opening: [leadFigure('1.41', HOSTILE, rich`That is ${gaps} in all.`)],
      keyFigures: [],
      closing: panels({ title: HOSTILE, blocks: [said] }, { title: 'Empty', blocks: [] }),
    };
    return { ...document, banner: [`Only ${HOSTILE}`], summary };
  };
  return { writeDocument: (...given) => withBlocks(writeDocument(...given)) };
});

it('shows a banner, a lead figure and a quotation on the page, as text', async () => {
  const page = await open(busyFigures());
  expect(await page.locator('.banner, .lead p, .panels p').allTextContents()).toEqual([
    `Only ${HOSTILE}`,
    `1.41 ${HOSTILE}`,
    'That is 38 gaps in all.',
    HOSTILE,
    HOSTILE,
  ]);
  expect(await seriousAxeFaults(page, '.banner, #summary')).toEqual([]);
});

it('writes them in Markdown, where a count is plain text', () => {
  const markdown = renderMarkdown(busyFigures());
  const text = '&lt;img src=x&gt; @\u2060everyone';
  expect(markdown).toContain(`\n\n> [!NOTE]\n> Only ${text}\n\n`);
  expect(markdown).toContain(`\n\n## 1.41 ${text}\n\nThat is 38 gaps in all.\n\n`);
  expect(markdown).toContain(
    `\n\n### ${text}\n\n- “${text}” — [\\#9](https://github.com/acme/shop/pull/9)\n\n`,
  );
  expect(markdown).not.toContain('Empty');
});
