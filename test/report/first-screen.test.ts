import { describe, expect, it } from 'vitest';
import { warning } from '../../src/mine/figures/coverage.js';
import { firstScreenText, renderMarkdown } from '../../src/report/render.js';
import { readableQuote } from '../../src/report/summary/readable-quote.js';
import { audit, botFinding, figuresOf, gap, human, PERIOD, ran, times } from '../mine/invented.js';
import { reportPages, seriousAxeFaults } from '../support/report-page.js';
import { busyFigures } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';
import { variedAudits } from './varied-month.js';

const { open } = reportPages();
const JARGON =
  /conclusive|judge|partial|clustered|human-only|baseline|taxonomy|retro|verdict|interval|--\w|reviewgap|missing-\w|not-seen/i;

const markdownTop = (figures) => renderMarkdown(figures).split('\n## ')[0];
const panelOf = (figures, at) => firstScreenText(figures).panels[at].quotes;

function withEveryWarning(figures) {
  const items = [{ name: 'a/b#1', url: null, reason: 'The judge failed; try --force.' }];
  const warnings = warning.shape.type.options.map((type) => ({
    ...{ type, items },
    ...{ subject: 'alpha', total: 2 },
  }));
  return { ...figures, warnings };
}

describe('plain words', () => {
  it.each([
    ['a busy month', () => busyFigures()],
    ['every warning', () => withEveryWarning(busyFigures())],
    ['several bots', () => figuresOf(variedAudits(1), { changes: [{ date: '2026-03-12' }] })],
    ['one PR', () => figuresOf([audit({ reason: 'agent-not-dispatched' })])],
  ])('are all that the first screen of %s uses', (_, make) => {
    const { cautions, headlines } = firstScreenText(make());
    expect(markdownTop(make())).not.toMatch(JARGON);
    expect([...cautions, ...headlines].join(' ')).not.toMatch(JARGON);
  });

  it.each(['judge', 'conclusive', 'partial'])('explain "%s" where it first appears', (word) => {
    const markdown = renderMarkdown(busyFigures());
    expect(markdown.search(new RegExp(word, 'i'))).toBe(markdown.indexOf(`**${word}**`) + 2);
  });

  it("leave a warning's cause to a section that it leads to", async () => {
    const page = await open(withEveryWarning(busyFigures()));
    expect(await page.locator('.warnings').innerText()).not.toMatch(JARGON);
    await page.locator('.warnings').getByText('Causes and remedies').click();
    expect(await page.locator(new URL(page.url()).hash).innerText()).toContain('try --force');
  });
});

describe('a narrowed report', () => {
  const audits = [
    ...times(3, () => audit()),
    audit({ reason: 'agent-not-dispatched', unreviewed_findings: [human()] }),
    audit({ reason: 'no-review-activity' }),
  ];
  const narrowed = (scope, more = {}) =>
    figuresOf(audits, { scope: { repos: ['acme/shop'], period: PERIOD, ...scope }, ...more });

  it('names the bots that it leaves out, and never says that no bot reviewed', () => {
    const figures = narrowed({ agents: ['alpha'], otherAgents: ['copilot'] });
    const markdown = renderMarkdown(figures);
    expect(firstScreenText(figures).cautions[0]).toMatch(
      /^Only alpha is counted\. GitHub Copilot also ran here/,
    );
    expect(markdown).toContain('On the 2 PRs that alpha did not review, people raised 1 finding.');
    expect(markdown).not.toMatch(/no bot\b|nobody reviewed|Only alpha ran/i);
  });

  it('says at the top of the page that it is a sample of one repository', async () => {
    const counts = { closed: 25, sampled: 5, reused: 0 };
    const page = await open(narrowed({ otherRepos: 2 }, { samplePercent: 20, counts }));
    expect(await page.locator('main').innerText()).toMatch(
      /^This covers only acme\/shop, and leaves out 2 other .* 20% sample.* 5 of the 25 closed PRs/,
    );
  });

  it('has no banner if no other bot ran', () => {
    const figures = narrowed({ agents: ['alpha'], otherAgents: [] });
    expect(firstScreenText(figures).cautions).toEqual([]);
    expect(markdownTop(figures)).toContain('5 closed PRs · only alpha');
  });
});

describe('the quotes', () => {
  const LONG =
    'The lock is released before the write ends, so two writers can overwrite each other and lose an order.';

  it.each([
    ['[Critical] The token is written to the log.', 'The token is written to the log.'],
    ['🔴 P2 (should fix) — The token is logged here.', 'The token is logged here.'],
    ['nit: This drops the last page. Suggests `load(next)`', 'This drops the last page.'],
    [`${LONG} Also, e.g. when the...`, LONG],
    [
      'Wrong. It reads `a. b` from the shared cache and then...',
      'Wrong. It reads `a. b` from the shared cache and then...',
    ],
    ['Suggests `const total = sum(lines.map(priceOf));`', null],
    ['Suggests removing these lines.', null],
    ['[P1] Same here.', null],
    ['See https://example.test/a/long/address/with/many/words', null],
  ])('read %j as %j', (start, quoted) => {
    expect(readableQuote(start)).toBe(quoted);
  });

  it('are of the three worst gaps that can be read, from different PRs', () => {
    const said = (name, fields) => gap({ text: `This is the gap called ${name}.`, ...fields });
    const figures = figuresOf([
      audit({ gaps: [said('one', { severity: 'critical' }), said('x', { severity: 'high' })] }),
      audit({ gaps: [gap({ severity: 'critical', text: '```suggestion\nlock();\n```' })] }),
      audit({ gaps: [said('x', { severity: 'critical', unclear: true }), said('x')] }),
      audit({ gaps: [said('two', { serious: true })] }),
      audit({ gaps: [said('three', { serious: true, kind: 'not-seen' })] }),
    ]);
    expect(panelOf(figures, 0)).toEqual([
      expect.stringContaining('called one'),
      expect.stringContaining('called two'),
      expect.stringMatching(/called three.*never saw this code/),
    ]);
  });

  it('run on past the start of a long finding, to the end of a sentence', () => {
    const text = [LONG, LONG, 'Take the lock first.', LONG].join(' ');
    const figures = figuresOf([audit({ gaps: [gap({ text, comment: `Thanks!\n\n${text}` })] })]);
    expect(panelOf(figures, 0)[0]).toContain(`“${LONG} ${LONG} Take the lock first.”`);
  });

  it("are of each bot's best catch, and say so if only the code tells", () => {
    const by = (id, text, fields) => botFinding(id, { text, ...fields });
    const novel_findings = [
      by('alpha', 'A shorter name would read better.', { outcome: 'addressed' }),
      by('alpha', 'This deletes the wrong row.', { outcome: 'addressed', severity: 'high' }),
      by('beta', 'This handle is never closed.', { lines_changed: true }),
      by('gamma', 'People said that this is wrong.', { outcome: 'disputed' }),
    ];
    const by_agent = { alpha: ran(), beta: ran(), gamma: ran() };
    expect(panelOf(figuresOf([audit({ by_agent, novel_findings })]), 0)).toEqual([
      expect.stringMatching(/deletes the wrong row.*alpha.*2 of 2 findings accepted/),
      expect.stringMatching(/never closed.*beta.*the code changed afterwards/),
    ]);
  });
});

it('fits a laptop, and each question leads to its evidence', async () => {
  const page = await open(busyFigures({ demo: true }), { viewport: { width: 1280, height: 900 } });
  const { y, height } = await page.locator('#summary').boundingBox();
  expect(y + height).toBeLessThanOrEqual(900);
  expect(await page.locator('#summary').innerText()).not.toMatch(JARGON);
  const targets = await page
    .locator('dt a')
    .evaluateAll((links) => links.map(({ hash }) => document.querySelector(hash)?.id));
  expect(targets.toSorted()).toEqual(['advice', 'autonomy', 'bots', 'coverage', 'gaps', 'trend']);
});

it('keeps hostile text as text in the banner, the warnings and the quotes', async () => {
  const text = `${HOSTILE_TEXTS[0]} and enough words to be quoted`;
  const figures = hostileFigures(text);
  const scope = { ...figures.scope, agents: [text], other_agents: [text], other_repos: 1 };
  const page = await open({ ...figures, scope });
  for (const place of ['.banner', '.warnings', '.verdict', '.worst p', '.best p', '.best footer']) {
    expect((await page.locator(place).allTextContents()).join(), place).toContain('<img src=x');
  }
  expect(await page.locator('img, [onerror]').count()).toBe(0);
  expect(await seriousAxeFaults(page, '.banner, .warnings, #summary')).toEqual([]);
  expect(markdownTop({ ...figures, scope })).not.toContain('<img');
});
