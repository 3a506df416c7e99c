import { describe, expect, it } from 'vitest';
import { mentions } from '../../../src/loop/watch/triggers.js';
import { watch } from '../../../src/loop/watch/watch.js';
import { contextAt } from '../../support/github/context.js';
import { idOf, pullWith, RABBIT, serve, VIEWER } from '../../support/github-live/scenes.js';
import { onStep, writesTo } from '../../support/github-live/server.js';
import { at, comment, inline, replyTo, review } from '../../support/pull-files.js';
import { scratchDir } from '../../support/scratch.js';

it.each([
  ['@reviewgap fix it', true],
  ['Could you, @ReviewGap?', true],
  ['(**@reviewgap**.)', true],
  ['> quoted\n\n@reviewgap fix it', true],
  ['@reviewgap-bot @reviewgaps @reviewgap/team @reviewgap_x', false],
  ['me@reviewgap.example https://example.com/@reviewgap', false],
  ['Type `@reviewgap` to ask', false],
  ['```\n@reviewgap fix it\n```', false],
  ['> @reviewgap fix it', false],
  ['<!-- @reviewgap fix it -->', false],
])('%j is a mention: %s', (body, expected) => {
  expect(mentions(body, 'reviewgap')).toBe(expected);
});

async function dryRun(github, { config = {}, ...options } = {}) {
  const context = contextAt(github, {
    dir: scratchDir({ 'reviewgap.config.json': { watch: config } }),
  });
  const triggers = [];
  const hooks = {
    signal: new AbortController().signal,
    report: ({ trigger }) => triggers.push(trigger),
  };
  const isClean = await watch(context, { repo: 'acme/shop', dryRun: true, ...options }, hooks);
  expect(writesTo(github)).toEqual([]);
  return { triggers, isClean };
}

describe('the triggers', () => {
  const ask = '@reviewgap rename it';
  const marker = (post, result) =>
    `So.\n\n<!-- reviewgap:watch trigger=${idOf(post)} result=${result} -->`;
  const asked = comment('reviewer-a', ask);
  const root = inline('reviewer-a', ask);
  const body = review('reviewer-a', ask);
  const next = comment('reviewer-a', 'To `size`.');
  const inThread = replyTo(root, 'reviewer-b', 'To `size`.');
  const askersReply = replyTo(root, 'reviewer-a', 'To `size`.');
  const ownLogin = comment(VIEWER, ask);

  it.each([
    ['are mentions of every kind, oldest first', [root, asked, body], [root, asked, body]],
    ["include the user's own, under our login", [ownLogin], [ownLogin]],
    ['end with our marker', [asked, comment(VIEWER, marker(asked, 'failed'))], []],
    [
      "do not end with a stranger's",
      [asked, comment('outsider', marker(asked, 'answer'))],
      [asked],
    ],
    ['never come from bots', [comment(RABBIT, ask)], []],
    ['never come from marked comments', [comment(VIEWER, `${ask} ${marker(root, 'answer')}`)], []],
    ['never come from strangers', [comment('outsider', ask), comment(null, ask)], []],
    ['never come from text that a stranger edited', [{ ...asked, editor: 'outsider' }], []],
    [
      'include only the reply straight after ours',
      [
        root,
        replyTo(root, VIEWER, marker(root, 'answer')),
        replyTo(root, RABBIT, 'Hm.'),
        inThread,
        askersReply,
      ],
      [inThread],
    ],
    [
      "include only the asker's next comment after our question",
      [
        asked,
        comment(VIEWER, marker(asked, 'question')),
        comment('reviewer-b', 'Hm.'),
        next,
        comment('reviewer-a', 'Hm.'),
      ],
      [next],
    ],
    [
      'include no comment after an answer',
      [asked, comment(VIEWER, marker(asked, 'answer')), next],
      [],
    ],
    [
      'include no comment once a question is answered in its thread',
      [root, replyTo(root, VIEWER, marker(root, 'question')), askersReply, next],
      [askersReply],
    ],
  ])('%s', async (_, posts, expected) => {
    expect((await dryRun(await serve(posts))).triggers).toEqual(expected.map(idOf));
  });

  it('follow --mention and watch.allowUsers', async () => {
    const guest = comment('outsider', '@helper rename it');
    const options = { mention: 'helper', config: { allowUsers: ['Outsider'] } };
    expect((await dryRun(await serve([asked, guest]), options)).triggers).toEqual([idOf(guest)]);
  });

  it('wait if the look-up of a permission fails', async () => {
    const github = await serve([asked]);
    onStep(github, 'GET', (_answer, _count, { path }) =>
      path.endsWith('/permission') ? { status: 403 } : undefined,
    );
    expect(await dryRun(github)).toEqual({ triggers: [], isClean: false });
  });

  it('are taken from every open PR, past the first page, in order of time', async () => {
    const github = await serve([asked]);
    const older = pullWith([], {
      number: 2,
      pull: { updated_at: at(1) },
      issue_comments: [{ ...ownLogin, created_at: at(1) }],
    });
    github.pulls.push(older, pullWith([body], { number: 3, pull: { state: 'closed' } }));
    github.fault = ({ path, url }) =>
      void (path.endsWith('/pulls') && url.searchParams.set('per_page', 1));
    expect((await dryRun(github)).triggers).toEqual([ownLogin, asked].map(idOf));
  });
});

it.each([
  [{ repo: 'acme/shop' }, /no agent/],
  [{ command: ['agent'] }, /No remote/],
  [{ command: ['agent'], repo: 'acme/shop', mention: '@a b' }, /--mention/],
  [{ command: ['agent'], repo: 'acme/shop', interval: '0' }, /--interval/],
])('refuses %j before any request', async (options, message) => {
  await expect(watch(contextAt(), options, {})).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(message),
  });
});
