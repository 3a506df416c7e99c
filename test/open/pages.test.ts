import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openReport } from '../../src/pipeline/open/open.js';
import { HOSTILE_TEXTS } from '../report/hostile.js';
import { botReview, person } from '../support/audit-cases.js';
import { urlOf } from '../support/audit-workspace.js';
import { launchBrowser } from '../support/browser.js';
import { runCli } from '../support/cli.js';
import { seriousAxeFaults } from '../support/report-page.js';
import { reviewed, served } from './served.js';

let browser = null;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** The test fails if the page throws, breaks its policy, or asks anyone but its server. */
async function visit({ url }, path = '') {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => /Failed to load/.test(message.text()) || problems.push(message.text()),
  );
  page.on(
    'request',
    (request) =>
      request.url().startsWith(`${new URL(url).origin}/`) || problems.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url + path);
  await page.locator('#open-toolbar button').first().waitFor();
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** Presses keys, and waits for the toolbar to say something. */
async function press(page, keys, said) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
  await shows(page, '#open-toolbar', said);
}

async function select(page, words) {
  await page.locator('[data-finding]:visible summary', { hasText: words }).first().click();
  await shows(page, '.open-subject', words);
}

/** Opens a list with a key, narrows it, and picks the first of what is left. */
async function pick(page, key, typed) {
  await page.keyboard.press(key);
  await page.getByRole('combobox', { name: 'Type to narrow' }).fill(typed);
  await page.keyboard.press('Enter');
}

describe('the report', () => {
  it('takes each correction from one key, updates its figures, and undoes them', async () => {
    const site = await served();
    const page = await visit(site);
    const gapsShown = async () => {
      await page.locator('main:not([aria-busy])').waitFor();
      return page.locator('#findings .marks').getByText('gap', { exact: true }).count();
    };
    const summary = await page.locator('#summary').textContent();
    expect(await gapsShown()).toBe(2);

    await select(page, 'Racy');
    await press(page, 's', 'is serious');
    await pick(page, 't', 'concurr');
    await shows(page, '#open-status', 'is about “Concurrency');
    await select(page, 'Odd word');
    await press(page, 'm', 'was raised by a bot too');
    await select(page, 'Leaky');
    await press(page, 'g', 'is a gap');
    await press(page, 'n', 'is no finding');
    expect(await gapsShown()).toBe(1);
    expect(await page.locator('#summary').textContent()).not.toBe(summary);
    await page.locator('.tabs [href="#bot-findings"]').click();
    await shows(page, '.open-subject', 'To correct a finding');
    await press(page, 'j u j w', 'is wrong');
    expect(site.corrections()).toMatchObject([
      { serious: true, topic: 'concurrency' },
      { is: 'matched', matches: [expect.stringContaining('acme/shop#1#discussion_r')] },
      { is: 'no-finding' },
      { is: 'useful' },
      { is: 'wrong' },
    ]);
    expect(await seriousAxeFaults(page)).toEqual([]);

    await page.reload();
    await page.locator('#open-toolbar button').first().waitFor();
    await press(page, 'z z z z z z z', /Undone: .* is serious/);
    expect([site.corrections(), await gapsShown()]).toEqual([[], 2]);
    expect(await page.locator('#summary').textContent()).toBe(summary);
  });

  it('gives each of several quick keys to its own row', async () => {
    const site = await served();
    const page = await visit(site);
    const [, second, third] = await page
      .locator('#findings [data-finding]')
      .evaluateAll((rows) => rows.map(({ dataset }) => /\d+$/.exec(dataset.finding)[0]));
    // A slow server, so that the keys arrive while the rows are still being loaded.
    await page.route('**/api/finding*', (route) => setTimeout(() => route.continue(), 200));
    await press(page, 'j j n j', 'is no finding');
    await press(page, 's', 'is serious');
    expect(site.corrections()).toEqual([
      { comment: expect.stringContaining(second), is: 'no-finding' },
      { comment: expect.stringContaining(third), serious: true },
    ]);
  });

  it('asks which finding of each bot matches, where the judge proposed none', async () => {
    const bots = ['alpha', 'beta'].flatMap((id) => botReview(id, [`Seen by ${id} {${id}}`]));
    const site = await served([[...bots, person('Racy {race}')]]);
    const page = await visit(site);
    await select(page, 'Racy');
    await pick(page, 'm', 'beta');
    await page.getByRole('listbox', { name: 'Did another bot' }).waitFor();
    await press(page, 'ArrowDown Enter', 'was raised by a bot too');
    const [{ matched }] = await site.current();
    expect(matched).toMatchObject([{ by_agent: { alpha: 'matched', beta: 'matched' } }]);
  });

  it('takes no letter of a search for a command, even while the figures are replaced', async () => {
    const site = await served();
    const page = await visit(site);
    await select(page, 'Racy');
    await press(page, 's', 'is serious');
    await page.locator('#findings input[type=search]').focus();
    await page.locator('main:not([aria-busy])').waitFor();
    await page.keyboard.type('gnz');
    expect(await page.locator('#findings input[type=search]').inputValue()).toBe('gnz');
    expect(site.corrections()).toEqual([{ comment: expect.any(String), serious: true }]);
  });

  it('shows a failed save, and keeps the edit through a reload and a restart until it is saved', async () => {
    const site = await served();
    const page = await visit(site);
    await select(page, 'Racy');
    const conflicted = '<<<<<<< ours\ncorrections: []\n=======\n>>>>>>> theirs\n';
    site.write({ 'corrections.yaml': conflicted });
    await press(page, 'n', /Not saved: “Racy.*is no finding.*conflict/);
    expect(site.read('corrections.yaml')).toBe(conflicted);
    expect(await seriousAxeFaults(page, '#open-toolbar')).toEqual([]);

    site.write({ 'corrections.yaml': '' });
    await page.reload();
    await site.close();
    await page.getByRole('button', { name: 'Try again' }).click();
    await shows(page, '#open-problems', `--port ${site.port}`);
    const restarted = await openReport(site.context(), { port: site.port });
    onTestFinished(restarted.close);
    await page.goto(restarted.url);
    await page.getByRole('button', { name: 'Try again' }).click();
    await shows(page, '#open-status', 'Saved');
    expect(site.corrections()).toMatchObject([{ is: 'no-finding' }]);
    expect(await page.locator('#open-problems').textContent()).toBe('');
  });

  it('loses no edit to a second tab or to "correct", and undoes only its own', async () => {
    const [byShell, ...byTabs] = ['Shell {a}', 'First {b}', 'Second {c}'].map((text) =>
      person(text),
    );
    const site = await served([[...botReview('alpha', []), byShell, ...byTabs]]);
    const [first, second] = [await visit(site), await visit(site)];
    await select(first, 'First');
    await select(second, 'Second');
    const correct = (...args) => runCli(['correct', ...args, '--dir', site.dir, '--offline']);
    let isRunning = true;
    const shell = Promise.all([
      correct(urlOf(byShell), '--not-serious'),
      correct(urlOf(byTabs[0]), '--topic', 'Concurrency and timing'),
    ]).finally(() => {
      isRunning = false;
    });
    // Both tabs go on writing for as long as the commands run.
    const toggle = async (page) => {
      await press(page, 's', 'is serious');
      while (isRunning) {
        await press(page, 's', 'is not serious');
        await press(page, 's', 'is serious');
      }
      await press(page, 'g', 'is a gap');
    };
    await Promise.all([toggle(first), toggle(second)]);
    expect((await shell).map(({ code }) => code)).toEqual([0, 0]);
    await press(first, 'z', 'Undone');

    const stored = site
      .corrections()
      .map(({ comment, ...rest }) => [/\d+$/.exec(comment)[0], rest]);
    expect(Object.fromEntries(stored)).toEqual({
      [byShell.id]: { serious: false },
      [byTabs[0].id]: { serious: true, topic: 'concurrency' },
      [byTabs[1].id]: { serious: true, is: 'gap' },
    });
    await correct(urlOf(byTabs[1]), '--no-finding');
    await press(second, 'z', /Not undone.*changed that correction since/);
  });
});

it('walks through the doubtful judgements, and moves the figure with each', async () => {
  const site = await served([reviewed(), reviewed()]);
  const page = await visit(site, 'doubtful');
  await shows(page, '#headline:not([aria-busy])', /\b4 /);
  await shows(page, '.open-named', 'Misspelt');
  expect(await seriousAxeFaults(page)).toEqual([]);
  await press(page, 'm', 'Judgement 2 of 2 · 1 of 2 settled');
  await shows(page, '#headline:not([aria-busy])', /\b3 /);
  await press(page, 'n', '2 of 2 settled');
  await shows(page, '#queue', 'No doubtful judgement is left');
  await press(page, 'z', 'Judgement 2 of 2 · 1 of 2 settled');
  expect(site.corrections()).toMatchObject([{ is: 'matched' }]);
  expect(await site.get('api/doubts')).toHaveLength(1);
});

it('lets a person verify a PR by keyboard, without a word of the judge in the page', async () => {
  const posts = reviewed();
  const more = ['It may crash here. The name is odd too.', 'It is still racy.'].map((text) =>
    person(text),
  );
  const site = await served([[...posts, ...more]]);
  const page = await visit(site, 'verify');
  const received = [];
  page.on(
    'response',
    (response) => response.url().includes('/api/') && received.push(response.text()),
  );
  await page.reload();
  await shows(page, '.open-subject', '0 of 6 answered');
  const everything = [await page.content(), ...(await Promise.all(received))].join();
  expect(everything).toContain('Racy');
  expect(everything).not.toMatch(/By its tag|Tags\.|confidence|"is"|"serious"|"matches"|"llm"/);

  await pick(page, 'm', 'Leaks');
  await press(page, 's', '1 of 6 answered');
  await page.keyboard.press('g');
  await page.getByRole('listbox').waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.keyboard.type('concurr\n');
  await press(page, 'n n Enter', 'still needs an answer');
  await page.reload();
  await shows(page, '.open-subject', '4 of 6 answered');
  await pick(page, 'p', 'name');
  await pick(page, 'g', 'None of these');
  await press(page, 'n z', '5 of 7 answered');
  await pick(page, 'g', 'error handling');
  await pick(page, 'r', 'Racy');
  await shows(page, '.open-subject', '7 of 7 answered');
  expect(await seriousAxeFaults(page)).toEqual([]);
  await press(page, 'Enter', '1 of 1 pull requests read');

  const [{ judge, gaps, matched, non_findings }] = await site.current();
  expect([judge.name, matched.length, non_findings.length]).toEqual(['person', 1, 2]);
  expect(gaps).toMatchObject([
    {
      text: 'Racy {race}',
      serious: true,
      judged_topic: 'concurrency',
      repeats: [expect.any(String)],
    },
    { text: 'It may crash here.', serious: false, judged_topic: null, corrected: false },
    { text: 'The name is odd too.', judged_topic: 'error-handling' },
  ]);
  expect(site.corrections()).toEqual([]);
  expect(await (await fetch(site.url)).text()).toContain('checked by a person');

  await press(page, 'z', 'Pull request 1 of 1 · 7 of 7 answered');
  expect((await site.current())[0].judges.map(({ name }) => name)).toEqual(['llm']);
});

it('keeps hostile text as text, on a narrow screen too', async () => {
  // In a code span, the markup reaches the page as it was typed.
  const markup = HOSTILE_TEXTS[0];
  const site = await served([
    reviewed(` \`${markup}\` ${HOSTILE_TEXTS.join(' ')} ${'W'.repeat(200)}`),
  ]);
  for (const [path, keys] of [
    ['', 'j t'],
    ['doubtful', 's t'],
    ['verify', 'm'],
  ]) {
    const page = await visit(site, path);
    await page.setViewportSize({ width: 360, height: 700 });
    for (const key of keys.split(' ')) await page.keyboard.press(key);
    await page.getByRole('listbox').waitFor();
    expect(await page.locator('main').textContent()).toContain(markup);
    expect(await page.locator('body').innerText()).not.toContain('\u202e');
    expect(await page.locator('img, [onerror], [onload], a[href^=javascript]').count()).toBe(0);
    expect([await page.locator('h1').count(), await overflowOf(page)]).toEqual([1, 0]);
  }
});
