import { describe, expect, it } from 'vitest';
import { reply } from '../../../src/loop/reply/reply.js';
import { contextAt } from '../../support/github/context.js';
import { draftReview, RABBIT, say, serve, urlOf } from '../../support/github-live/scenes.js';
import { isResolved, onStep, postedTo, writesTo } from '../../support/github-live/server.js';
import { comment, inline, sha } from '../../support/pull-files.js';

const root = inline('reviewer-a', 'This drops the last page.');
const NO_PAUSES = [0, 0, 0];
const REFUSED = { status: 403, body: { message: 'Refused.' } };
const BAD_GATEWAY = { status: 502, body: '<html>' };

const run = (github, post = root, verdict = 'fixed') =>
  reply(contextAt(github), { pr: urlOf(post), verdict, body: 'It loops.' }, NO_PAUSES);

const after = (act) => async (answer) => {
  const reply = await answer();
  return act(reply) ?? reply;
};

const FAULTS = {
  'is refused': () => REFUSED,
  'gets a 502 and has no effect': () => BAD_GATEWAY,
  'takes effect and gets a 502': after(() => BAD_GATEWAY),
  'takes effect and loses its connection': after(() => 'drop'),
  'takes effect and gets an empty answer': after(() => ({ body: {} })),
};

// Read, post, read again, resolve.
describe.each([1, 2, 3, 4])('when request %i', (position) => {
  const cases = Object.keys(FAULTS).flatMap((name) => [
    [name, 'once'],
    [name, 'and all after it are refused'],
  ]);

  it.each(cases)(
    '%s, %s: a second run leaves one reply and a resolved thread',
    async (name, how) => {
      const github = await serve([root]);
      github.fault = (_request, answer) => {
        const count = github.requests.length;
        if (count === position) return FAULTS[name](answer);
        return count > position && how !== 'once' ? REFUSED : undefined;
      };
      const first = await run(github).catch(() => null);
      expect(github.requests.length).toBeGreaterThanOrEqual(position);
      // The first run must have told the truth: a throw means that nothing was written.
      if (first === null) expect(postedTo(github)).toEqual([]);
      else if (!first.error) expect(isResolved(github, root)).toBe(true);

      github.fault = undefined;
      expect((await run(github)).error).toBeUndefined();
      expect(postedTo(github)).toHaveLength(1);
      expect(isResolved(github, root)).toBe(true);
    },
  );
});

describe('a post in doubt', () => {
  it.each([root, comment('reviewer-a', 'Why 50?')])(
    'is looked for, not repeated (%#)',
    async (post) => {
      const github = await serve([post]);
      onStep(
        github,
        'POST',
        after(() => 'drop'),
      );
      expect(await run(github, post)).toMatchObject({
        reply: 'posted',
        reply_url: urlOf(postedTo(github)[0]),
      });
      expect(writesTo(github).filter((step) => step === 'POST')).toHaveLength(1);
    },
  );

  it('is sent again once it is seen to be missing', async () => {
    const github = await serve([root]);
    onStep(github, 'POST', (_, count) => (count === 1 ? BAD_GATEWAY : undefined));
    expect(await run(github)).toMatchObject({ reply: 'posted', resolve: 'resolved' });
    expect(postedTo(github)).toHaveLength(1);
  });

  it('ends as unknown, with the thread open, if it never shows', async () => {
    const github = await serve([root]);
    onStep(github, 'POST', () => BAD_GATEWAY);
    expect(await run(github)).toMatchObject({
      reply: 'unknown',
      resolve: 'left-open',
      error: { code: 'reply-unknown' },
    });
    expect(writesTo(github)).toEqual(['POST', 'POST', 'POST']);
  });

  it('is not sent again to a head that has moved', async () => {
    const github = await serve([root]);
    onStep(github, 'POST', () => {
      github.file.pull.head.sha = sha(2);
      return BAD_GATEWAY;
    });
    expect((await run(github)).reply).toBe('unknown');
    expect(writesTo(github)).toEqual(['POST']);
  });
});

describe('a write that a rate limit refuses', () => {
  const LIMITED = { status: 403, headers: { 'retry-after': '0' }, body: { message: 'Slow down.' } };
  async function limitedOnce(step, meanwhile) {
    const github = await serve([root]);
    onStep(github, step, (_, count) => {
      if (count > 1) return undefined;
      meanwhile?.(github);
      return LIMITED;
    });
    return { result: await run(github).catch((error) => error), writes: writesTo(github) };
  }
  const push = ({ file }) => Object.assign(file.pull.head, { sha: sha(2) });
  const followUp = (github) => say(github, 'reviewer-a', 'Wait, there is more.', root);

  it('is sent again only if nothing changed during the wait', async () => {
    const runs = [
      limitedOnce('POST'),
      limitedOnce('POST', push),
      limitedOnce('POST', followUp),
      limitedOnce('Resolve'),
      limitedOnce('Resolve', push),
    ];
    expect(await Promise.all(runs)).toMatchObject([
      { result: { reply: 'posted', resolve: 'resolved' }, writes: ['POST', 'POST', 'Resolve'] },
      { result: { code: 'head-moved', exitCode: 3 }, writes: ['POST'] },
      { result: { code: 'follow-up', exitCode: 1 }, writes: ['POST'] },
      { result: { resolve: 'resolved' }, writes: ['POST', 'Resolve', 'Resolve'] },
      {
        result: { resolve: 'left-open', error: { code: 'head-moved' } },
        writes: ['POST', 'Resolve'],
      },
    ]);
  });
});

describe('between the reply and the resolve', () => {
  async function runWhile(act, verdict) {
    const github = await serve([root]);
    onStep(
      github,
      'POST',
      after(() => void act(github)),
    );
    return { result: await run(github, root, verdict), writes: writesTo(github) };
  }
  const beginDraft = ({ file }) => file.reviews.push(draftReview());

  it.each([
    ['head-moved', ({ file }) => Object.assign(file.pull.head, { sha: sha(2) })],
    ['follow-up', (github) => say(github, 'reviewer-a', 'Wait, there is more.', root)],
    ['pending-review', beginDraft],
    ['pending-review', beginDraft, 'needs-human'],
  ])('it stops on %s, and keeps the reply (%#)', async (code, act, verdict) => {
    expect(await runWhile(act, verdict)).toMatchObject({
      result: { reply: 'posted', resolve: 'left-open', error: { code } },
      writes: ['POST'],
    });
  });

  it("a bot's reply is no reason to stop", async () => {
    const { result } = await runWhile((github) => say(github, RABBIT, 'Thanks!', root));
    expect(result.resolve).toBe('resolved');
  });
});

it('tries three times to resolve, and believes only isResolved', async () => {
  const github = await serve([root]);
  onStep(github, 'Resolve', () => ({
    body: { data: { resolveReviewThread: { thread: { isResolved: false } } } },
  }));
  expect(await run(github)).toMatchObject({
    reply: 'posted',
    resolve: 'failed',
    error: { code: 'resolve-failed' },
  });
  expect(writesTo(github)).toEqual(['POST', 'Resolve', 'Resolve', 'Resolve']);
});

it('posts once when it is run three times at the same moment', async () => {
  const github = await serve([root]);
  const results = await Promise.all([run(github), run(github), run(github)]);
  expect(results.map((result) => result.reply).sort()).toEqual(['existing', 'existing', 'posted']);
  expect(writesTo(github)).toEqual(['POST', 'Resolve']);
});
