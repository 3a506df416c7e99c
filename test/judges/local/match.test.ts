import { describe, expect, it } from 'vitest';
import { judged, labelsOf, NO_PLACE, raised, said } from '../../support/judge-evidence.js';

const LEAK = 'The cursor is not closed when `fetchPage` throws, which leaks a connection.';
const SAME_LEAK = 'We leak the cursor if fetchPage fails.';
const matchOf = async (comment, ...findings) => (await labelsOf(comment, findings)).match;

describe('a match', () => {
  it.each([
    [LEAK, SAME_LEAK],
    ['`order.customer` may be undefined, so reading `.name` throws.', 'customer can be null here.'],
    [
      'Two requests can update `total` at once, a data race.',
      "total isn't thread-safe, take the lock.",
    ],
    [
      'The `sort` value is concatenated into the SQL, allowing injection.',
      'SQL injection through sort.',
    ],
    [
      'The badge keeps every digit visible; only the last four should be visible.',
      'The badge leaves every digit visible instead of the last four.',
    ],
    ['The password is included in the debug log.', 'The password ends up in the log.'],
    ['The query is built by concatenating `name` into the SQL.', 'Use bind variables, please.'],
    ['The handle is never closed if parsing fails.', 'This needs a finally block.'],
    ['The retry wrapper is redundant.', 'Remove the retry wrapper.'],
    ['`joinPath()`?', '`joinPath()`?'],
    [
      'Log lines use `log.error` instead of `log.debug`.',
      'Use the debug level for these log lines, not error.',
    ],
    ['这里没有检查空指针，会导致崩溃。', '空指针没有检查。'],
  ])('is found between %j and %j', async (agent, human) => {
    expect(await matchOf(said(human), raised(agent))).toMatchObject({ answer: 'yes', ids: ['f1'] });
  });

  it('is found with no place, and in another file', async () => {
    for (const place of [NO_PLACE, { path: 'src/db.ts' }]) {
      expect((await matchOf(said(SAME_LEAK, place), raised(LEAK))).answer).toBe('yes');
    }
  });

  it('names every finding that raises the problem, and says why', async () => {
    const findings = [
      raised('Typo in the heading.'),
      raised(LEAK),
      raised(LEAK, { agent: 'bot-b' }),
    ];
    expect(await matchOf(said(SAME_LEAK), ...findings)).toMatchObject({
      ids: ['f2', 'f3'],
      reason:
        'An agent raised it too: both speak of a leak, “fetchPage” and “cursor”, on the same lines.',
    });
  });

  it('is not hidden by a translation that follows the finding', async () => {
    const translated = `${LEAK}\n\n当获取页面抛出异常时游标没有被关闭这会导致数据库连接泄漏并且最终耗尽整个连接池`;
    const [plain, both] = [
      await matchOf(said(SAME_LEAK), raised(LEAK)),
      await matchOf(said(SAME_LEAK), raised(translated)),
    ];
    expect(both.confidence).toBe(plain.confidence);
  });
});

describe('no match', () => {
  it('comes of the same lines alone', async () => {
    expect(await matchOf(said('Make the size a setting.'), raised(LEAK))).toMatchObject({
      answer: 'no',
      ids: [],
      reason: 'An agent commented on the same lines, but on something else.',
    });
  });

  it('comes of naming the same code', async () => {
    const agent = raised('`fetchPage` and `PageCursor` lack a return type.');
    expect((await matchOf(said('Why `fetchPage` and `PageCursor`?'), agent)).answer).not.toBe(
      'yes',
    );
  });

  it.each([
    ['The lock is never released.', 'The lock should be per tenant.'],
    ['The image has no alt text.', 'The image should be lazy loaded.'],
    ['The reset token never expires.', 'The reset token is sent over SMS.'],
    ['The query is missing an index.', 'The query is missing a tenant filter.'],
  ])('comes of saying something else about the same thing: %j', async (agent, human) => {
    for (const place of [{}, NO_PLACE]) {
      expect((await matchOf(said(human, place), raised(agent))).answer).not.toBe('yes');
    }
  });

  it('comes of quoting the agent', async () => {
    expect(
      (await matchOf(said(`> ${LEAK}\n\nMake the size a setting.`), raised(LEAK))).answer,
    ).toBe('no');
  });

  it.each([
    ['Rename `pageSize` for clarity.', 'Rename `retryDelay` for clarity.'],
    ['The user may be null.', 'Avoid the case where this is null.'],
  ])('comes of one kind of problem in other code: %j', async (agent, human) => {
    expect((await matchOf(said(human, { path: 'src/db.ts' }), raised(agent))).answer).toBe('no');
  });

  it.each([
    [
      'Add a null check before reading the cursor.',
      'Remove the null check before reading the cursor.',
    ],
    [
      'Use `Map` instead of `Record` for the pages.',
      'Use `Record` instead of `Map` for the pages.',
    ],
    ['Consider increasing the page timeout.', 'Please reduce the page timeout.'],
    ['The page timeout is too short.', 'The page timeout is too long.'],
    ['Extract the paging into a helper.', 'Please inline this paging helper.'],
    ['The page loop is missing a guard.', 'The guard is redundant in this page loop.'],
    ['Consider caching the page count.', "Don't cache the page count."],
    ['It calls `readNext` instead of `readLast`.', 'Call `readNext` instead of `readLast`.'],
  ])('comes of asking the opposite of %j', async (agent, human) => {
    const match = await matchOf(said(human), raised(agent));
    expect(match.answer).toBe('no');
    expect(match.reason).toContain('asks the opposite');
  });

  it('is certain when no agent raised anything', async () => {
    expect(await matchOf(said(SAME_LEAK))).toMatchObject({ answer: 'no', confidence: 1 });
  });
});

describe('suggestion blocks', () => {
  const place = { diff_hunk: '@@ -1,2 +1,2 @@\n+  const lastPage = Math.floor(total / pageSize);' };
  const suggesting = (code) => `\`\`\`suggestion\n${code}\n\`\`\``;
  const rounding = suggesting('  const lastPage = Math.ceil(total / pageSize);');

  it('match when they make the same edit', async () => {
    const agent = raised(`A partial page is lost.\n${rounding.replace('  const', 'const')}`, place);
    expect((await matchOf(said(rounding, place), agent)).answer).toBe('yes');
  });

  it('do not match by the code that both leave alone', async () => {
    const renaming = suggesting('  const pageCount = Math.floor(total / pageSize);');
    expect((await matchOf(said(renaming, place), raised(rounding, place))).answer).toBe('no');
  });

  it('match a finding that asks for the edit in words', async () => {
    const agent = raised('Use `ceil` instead of `floor`.', place);
    expect((await matchOf(said(rounding, place), agent)).answer).toBe('yes');
  });
});

describe('the rest of the PR', () => {
  const chanceOf = ({ answer, confidence }) => (answer === 'yes' ? confidence : 1 - confidence);

  it('makes a match less likely when the finding answers another comment', async () => {
    const other = said('The cursor holds a connection for too long.');
    const { comments } = await judged([other, said(LEAK)], [raised(LEAK)]);
    expect(chanceOf(comments[0].match)).toBeLessThan(chanceOf(await matchOf(other, raised(LEAK))));
    expect(comments[1].match.answer).toBe('yes');
  });

  it('makes a match far away less likely among many findings, but not one on the same lines', async () => {
    const many = Array.from({ length: 30 }, () => raised('Typo in the heading.', { line: 900 }));
    const loss = async (comment) =>
      chanceOf(await matchOf(comment, raised(LEAK))) -
      chanceOf(await matchOf(comment, raised(LEAK), ...many));
    expect(await loss(said(SAME_LEAK, { line: 300 }))).toBeGreaterThan(0);
    expect(await loss(said(SAME_LEAK))).toBe(0);
  });

  it('knows a line that has moved by its code', async () => {
    const diff_hunk = '@@ -1 +1 @@\n+  const page = await fetchPage(cursor);';
    const match = await matchOf(
      said(SAME_LEAK, { line: 300, diff_hunk }),
      raised(LEAK, { diff_hunk }),
    );
    expect(match.reason).toContain('on the same lines');
  });
});

it('answers "unclear", and names the finding, when one word is all there is to go by', async () => {
  const match = await matchOf(said('There is a race.', NO_PLACE), raised('A race on `total`.'));
  expect(match).toMatchObject({ answer: 'unclear', ids: ['f1'] });
});

it('pairs the findings that two agents share, and never those of one agent', async () => {
  const findings = [
    raised(LEAK),
    raised(LEAK),
    raised(SAME_LEAK, { agent: 'bot-b' }),
    raised('The page size should be a setting.', { agent: 'bot-b' }),
  ];
  expect((await judged([], findings)).shared).toEqual([
    ['f1', 'f3'],
    ['f2', 'f3'],
  ]);
});
