import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { readAnswerText } from '../../../src/loop/reply/answer-text.js';
import { reply } from '../../../src/loop/reply/reply.js';
import { contextAt } from '../../support/github/context.js';
import { checkoutOf } from '../../support/github-live/git.js';
import {
  draftReview,
  feedbackAt,
  idOf,
  RABBIT,
  say,
  serve,
  threadState,
  urlOf,
} from '../../support/github-live/scenes.js';
import { isResolved, PULL_URL, postedTo, writesTo } from '../../support/github-live/server.js';
import { comment, commit, inline, sha } from '../../support/pull-files.js';
import { scratchDir } from '../../support/scratch.js';

const root = inline('reviewer-a', 'This drops the last page.\nAsk @reviewer-b.');
const other = inline('reviewer-b', 'The last line is too long.');
const asked = comment('reviewer-a', 'Why is the size 50?');

const run = (github, options = {}, more = {}) =>
  reply(contextAt(github, more), {
    pr: urlOf(root),
    verdict: 'fixed',
    body: 'It loops.',
    ...options,
  });

it('posts the quoted answer to the thread and resolves it', async () => {
  const github = await serve([root, other], { commits: [commit(sha('a'))] });
  const result = await run(github, { commit: 'AAAAAAA', head: sha(1) });
  const [posted, ...extra] = postedTo(github);
  expect(extra).toEqual([]);
  expect(posted.in_reply_to_id).toBe(root.id);
  expect(posted.body.replace(/seen=[\da-f]{16}/, 'seen=HASH').split('\n')).toEqual([
    '> This drops the last page.',
    '> Ask @\u2060reviewer-b.',
    '',
    'Addressed: It loops.',
    '',
    'Commit: aaaaaaa',
    '',
    `<!-- reviewgap:reply item=${idOf(root)} verdict=fixed seen=HASH -->`,
  ]);
  expect(result).toEqual({
    pr: 'acme/shop#1',
    item: idOf(root),
    verdict: 'fixed',
    body: posted.body,
    reply: 'posted',
    reply_url: urlOf(posted),
    resolve: 'resolved',
    head_sha: sha(1),
  });
  expect([isResolved(github, root), isResolved(github, other)]).toEqual([true, false]);
});

it.each([
  ['fixed-differently', 'So.', 'Addressed differently: So.', 'resolved'],
  ['replied', 'So.', 'So.', 'resolved'],
  ['not-addressing', 'So.', 'Not addressing: So.', 'resolved'],
  ['declined', 'Declined: so.', 'Declined: so.', 'resolved'],
  ['needs-human', '- one\n- two', 'Needs a decision:\n\n- one\n- two', 'left-open'],
])('words and settles the verdict %s', async (verdict, body, answer, resolve) => {
  const github = await serve([root]);
  const result = await run(github, { verdict, body, quote: 'the last page' });
  expect(result.body.split('\n\n<!--')[0]).toBe(`> the last page\n\n${answer}`);
  expect([result.resolve, isResolved(github, root)]).toEqual([resolve, resolve === 'resolved']);
});

it('answers a comment at the top level, with a link, until it is edited', async () => {
  const github = await serve([asked]);
  const options = { pr: urlOf(asked), verdict: 'replied' };
  expect(await run(github, options)).toMatchObject({ reply: 'posted', resolve: 'not-applicable' });
  expect(postedTo(github)[0].body).toContain(urlOf(asked));
  expect((await feedbackAt(github)).counts).toEqual({ new: 0, pending: 0, handled: 1 });
  expect((await run(github, options)).reply).toBe('existing');

  github.file.issue_comments[0].body += ' And why not 100?';
  expect((await feedbackAt(github)).counts.new).toBe(1);
  expect((await run(github, options)).reply).toBe('posted');
});

it("answers again after a person's follow-up, and not after a bot's", async () => {
  const github = await serve([root]);
  await run(github);
  say(github, RABBIT, 'Confirmed.', root);
  expect(await run(github, { body: 'Other words.' })).toMatchObject({
    reply: 'existing',
    resolve: 'already',
  });
  const followUp = say(github, 'reviewer-a', 'It still does.', root);
  expect(await run(github, { pr: urlOf(followUp), quote: 'It still does.' })).toMatchObject({
    item: idOf(root),
    reply: 'posted',
  });
  expect(postedTo(github).map((post) => post.in_reply_to_id)).toEqual([root.id, root.id]);
});

it("is not kept from answering by a stranger's copy of the marker", async () => {
  const github = await serve([asked]);
  const { body } = await run(github, { pr: urlOf(asked), dryRun: true });
  say(github, 'outsider', body);
  expect((await run(github, { pr: urlOf(asked) })).reply).toBe('posted');
});

it('shows the exact comment in a dry run, and writes nothing', async () => {
  const github = await serve([root]);
  const plan = await run(github, { dryRun: true });
  expect(plan).toMatchObject({ reply: 'planned', reply_url: null, resolve: 'planned' });
  expect(writesTo(github)).toEqual([]);
  expect((await run(github)).body).toBe(plan.body);
});

it('matches text literally, in any case, and in open items first', async () => {
  const github = await serve([root, other], {
    review_threads: [threadState(root, { isResolved: true })],
  });
  const picked = async (match) => (await run(github, { pr: PULL_URL, match, dryRun: true })).item;
  expect(await picked('THE LAST')).toBe(idOf(other));
  expect(await picked('last page')).toBe(idOf(root));
  await expect(picked('last.*')).rejects.toMatchObject({ code: 'no-match' });
});

it('finds its own item again when a match is repeated', async () => {
  const github = await serve([root, other], {
    review_threads: [threadState(root, { isResolved: true })],
  });
  const byMatch = () => run(github, { pr: PULL_URL, match: 'the last' });
  expect(await byMatch()).toMatchObject({ item: idOf(other), reply: 'posted' });
  expect(await byMatch()).toMatchObject({ item: idOf(other), reply: 'existing' });
});

it("matches a bot's label, which the item's text leaves out", async () => {
  const finding = inline(RABBIT, '_⚠️ Potential issue_\n\n**Close the cursor.**');
  const github = await serve([root, finding]);
  const { item } = await run(github, { pr: PULL_URL, match: 'potential issue', dryRun: true });
  expect(item).toBe(idOf(finding));
});

describe('refusals write nothing', () => {
  const locked = { review_threads: [threadState(root, { canResolve: false })] };
  it.each([
    ['no-match', 1, { pr: `${PULL_URL}#discussion_r5` }],
    ['ambiguous', 1, { pr: PULL_URL, match: 'the last' }],
    ['closed', 1, {}, { pull: { state: 'closed' } }],
    ['head-moved', 3, { head: sha(2) }],
    ['commit-not-pushed', 1, { commit: sha(2) }],
    ['cannot-resolve', 1, {}, locked],
    ['pending-review', 1, {}, { reviews: [draftReview()] }],
    ['usage', 2, { verdict: 'fix' }],
    ['usage', 2, { body: ' \n' }],
    ['usage', 2, { body: 'x'.repeat(60_001) }],
    ['usage', 2, { head: 'HEAD' }],
    ['usage', 2, { quote: 'words that nobody wrote' }],
    ['usage', 2, { pr: PULL_URL }],
    ['usage', 2, { pr: PULL_URL, match: '' }],
    ['usage', 2, { match: 'too long' }],
  ])('%s, exit %i (%#)', async (code, exitCode, options, parts) => {
    const github = await serve([root, other], parts);
    await expect(run(github, options)).rejects.toMatchObject({ code, exitCode });
    expect(writesTo(github)).toEqual([]);
  });

  it('lists the candidates of an ambiguous match', async () => {
    const { message } = await run(await serve([root, other]), {
      pr: PULL_URL,
      match: 'last',
    }).catch((e) => e);
    for (const post of [root, other]) expect(message).toContain(urlOf(post));
  });

  it('needs no right to resolve for a thread that stays open', async () => {
    expect((await run(await serve([root], locked), { verdict: 'needs-human' })).reply).toBe(
      'posted',
    );
  });

  it('cross-owner, unless it is a sibling or granted', async () => {
    const github = await serve([root]);
    await expect(run(github, {}, { dir: checkoutOf('rival/shop') })).rejects.toMatchObject({
      code: 'cross-owner',
    });
    expect(writesTo(github)).toEqual([]);
    const env = { ...github.env, GH_WRITE_GUARD_ALLOW: 'x/y, ACME/*' };
    for (const more of [
      { dir: checkoutOf('Acme/other') },
      { dir: checkoutOf('rival/shop'), env },
    ]) {
      expect((await run(github, { dryRun: true }, more)).reply).toBe('planned');
    }
  });
});

it('writes to the present name of a renamed repository', async () => {
  const github = await serve([root], {}, { renamed: { 'acme/store': 'acme/shop' } });
  await run(github, { pr: `acme/store#1#${idOf(root)}` });
  expect(github.requests.find(({ path }) => path.endsWith('/replies')).path).toMatch('/acme/shop/');
});

it('reads an answer as people save it, and refuses a missing or endless one', async () => {
  const bytes = Buffer.from('\ufeffOne.\r\nTwo.', 'utf16le');
  const dir = scratchDir({ 'a.md': bytes });
  expect(await readAnswerText({ bodyFile: `${dir}/a.md` })).toBe('One.\nTwo.');
  expect(await readAnswerText({ bodyFile: '-' }, Readable.from([bytes]))).toBe('One.\nTwo.');
  await expect(readAnswerText({})).rejects.toMatchObject({ exitCode: 2 });
  const flood = Readable.from([Buffer.alloc(2 ** 20 + 1)]);
  await expect(readAnswerText({ bodyFile: '-' }, flood)).rejects.toThrow(/limit/);
});

it('does not answer again when a bot ticks off its own finding', async () => {
  const finding = inline(RABBIT, '_⚠️ Potential issue_\n\n**Close the cursor.**');
  const github = await serve([finding]);
  const { fingerprint } = await feedbackAt(github);
  await run(github, { pr: urlOf(finding) });
  github.file.review_comments[0].body += '\n\n<!-- state -->\n\n✅ Addressed in commit 2222222';
  expect((await run(github, { pr: urlOf(finding) })).reply).toBe('existing');
  expect((await feedbackAt(github)).fingerprint).toBe(fingerprint);
});

describe("an item's id, as feedback prints it", () => {
  it.each([
    [{ pr: 'acme/shop#1', id: idOf(asked) }],
    [{ pr: idOf(asked) }],
    [{ pr: undefined, match: idOf(asked) }],
  ])('picks it (%#)', async (options) => {
    const github = await serve([root, asked]);
    const result = await run(
      github,
      { ...options, dryRun: true },
      { dir: checkoutOf('acme/shop') },
    );
    expect(result.item).toBe(idOf(asked));
  });

  it.each([
    [{ pr: PULL_URL, id: 'PRRT_kwDOabcdefg' }, 2],
    [{ id: idOf(asked) }, 2],
    [{ pr: PULL_URL, id: 'issuecomment-1' }, 1],
  ])('is refused in %j', async (options, exitCode) => {
    await expect(run(await serve([root, asked]), options)).rejects.toMatchObject({ exitCode });
  });
});
