import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  auditOf,
  botReview,
  classified,
  person,
  runText,
  says,
  sticky,
  tagJudge,
  verdict,
} from '../../support/audit-cases.js';
import { at, comment, replyTo, review, sha } from '../../support/pull-files.js';

const kinds = ({ gaps }) => gaps.map(({ kind }) => kind);

describe('a human finding', () => {
  it("is never the author's, and the judge is not shown the author's comments", async () => {
    const judge = tagJudge();
    const own = says('pr-author', 'This leaks {leak}');
    const audit = await auditOf([botReview('alpha', []), own, person('Racy {race}')], { judge });
    expect(audit.gaps.map(({ text }) => text)).toEqual(['Racy {race}']);
    expect(judge.asked[0].comments).toHaveLength(1);
  });

  it('is whatever the judge says, even against the classifier', async () => {
    const quiet = comment('reviewer-a', 'Hm {leak}');
    const loud = person('You should fix this.');
    const audit = await auditOf([botReview('alpha', []), quiet, loud]);
    expect(audit.gaps.map(({ id }) => id)).toEqual([`acme/shop#1#issuecomment-${quiet.id}`]);
    expect(audit.non_findings.map(({ text }) => text)).toEqual(['You should fix this.']);
  });

  it('is counted once however often it is made', async () => {
    const first = person('Leaks {leak}');
    const again = replyTo(first, 'reviewer-b', 'Still leaks {leak}', { created_at: at(40) });
    const { gaps } = await auditOf([botReview('alpha', []), first, again]);
    expect(gaps).toHaveLength(1);
    expect(gaps[0].repeats).toEqual([expect.stringContaining(String(again.id))]);
  });

  it("is an endorsement when it agrees in the bot's own thread", async () => {
    const [head, root] = botReview('alpha', ['Leaks {leak}']);
    const audit = await auditOf([head, root, replyTo(root, 'reviewer-a', 'It does leak {leak}')]);
    expect(audit).toMatchObject({ matched: [], inconclusive_reason: 'silent-approval' });
    expect(audit.novel_findings[0].outcome).toBe('endorsed');
  });

  it("is a gap when it raises something else in the bot's thread", async () => {
    const [head, root] = botReview('alpha', ['Leaks {leak}']);
    const audit = await auditOf([head, root, replyTo(root, 'reviewer-a', 'Also racy {race}')]);
    expect(kinds(audit)).toEqual(['missed']);
  });

  it('keeps the code that its suggestion replaces', async () => {
    const diff_hunk = '@@ -1,2 +1,3 @@\n keep();\n-old();\n+one();\n+two();';
    const place = { diff_hunk, line: 3, start_line: 2, original_start_line: 2 };
    const suggestion = person('{name}\n```suggestion\nboth();\n```', place);
    const { gaps } = await auditOf([botReview('alpha', []), suggestion]);
    expect(gaps[0].code).toBe('one();\ntwo();');
  });
});

describe('a match', () => {
  it('may come from any round, and records who was first', async () => {
    const posts = [
      botReview('alpha', ['Leaks {leak}'], { on: 1 }),
      botReview('alpha', [], { on: 2, minute: 20 }),
      person('Never released {leak}', { on: 3 }),
    ];
    const audit = await auditOf(posts);
    expect(audit).toMatchObject({ gaps: [], novel_findings: [], inconclusive: false });
    expect(audit.matched).toMatchObject([
      { first: 'agent', by_agent: { alpha: 'matched' }, matches: [{ text: 'Leaks {leak}' }] },
    ]);
  });

  it('stands when the bot was only slower', async () => {
    const posts = [person('{leak}'), botReview('alpha', ['Leaks {leak}'], { minute: 40 })];
    expect((await auditOf(posts)).matched[0].first).toBe('human');
  });

  it('is an echo, and so missed, when the bot had passed that code', async () => {
    const late = botReview('alpha', ['Leaks {leak}'], { on: 2, minute: 40 });
    const audit = await auditOf([botReview('alpha', []), person('{leak}'), late]);
    expect(audit.gaps).toMatchObject([{ kind: 'missed', matches: [{ agent: 'alpha' }] }]);
    expect(audit.novel_findings).toEqual([]);
  });

  it('is no echo when the bot had passed only older code', async () => {
    const late = botReview('alpha', ['Leaks {leak}'], { on: 2, minute: 40 });
    const audit = await auditOf([botReview('alpha', []), person('{leak}', { on: 2 }), late]);
    expect(audit.matched).toMatchObject([{ first: 'human' }]);
  });

  it.each([
    [1, ['missed'], []],
    [2, [], ['unknown']],
    [3, [], ['agent']],
  ])('goes by commits where a sticky has lost the time: comment on %i', async (on, gaps, first) => {
    const runs = [runText(1), runText(2, { Low: 'Leaks {leak}' }), runText(3)];
    const audit = await auditOf([sticky(runs, { to: 90 }), person('{leak}', { on })]);
    expect([kinds(audit), audit.matched.map((each) => each.first)]).toEqual([gaps, first]);
  });

  it('stays a gap, counted apart, when the judge is unsure', async () => {
    const audit = await auditOf([botReview('alpha', ['Leaks {leak}']), person('{leak?}')]);
    const [{ id }] = audit.novel_findings;
    expect(audit.gaps).toMatchObject([
      { unclear: true, confidence: 0.5, matches: [], possible_matches: [id] },
    ]);
  });
});

describe('the kind of a gap', () => {
  it.each([
    ['Low', 'high', ['under-rated']],
    ['Medium', 'critical', ['under-rated']],
    ['Medium', 'high', []],
    ['High', 'low', []],
    ['Info', 'unknown', []],
    ['Medium / Low / Info', 'critical', []],
  ])('with the bot at %s and the person at %s is %j', async (level, severity, expected) => {
    const run = runText(1, { [level]: 'Leaks {leak}' });
    expect(kinds(await auditOf([sticky([run]), person(`{leak:${severity}}`)]))).toEqual(expected);
  });

  it('stays under-rated if the bot raised its rating only after the person', async () => {
    const runs = [runText(1, { Low: 'Leaks {leak}' }), runText(2, { High: 'Leaks {leak}' })];
    const posts = [sticky(runs, { to: 50 }), verdict('CHANGES_REQUESTED', 2, 51)];
    expect(kinds(await auditOf([...posts, person('{leak:high}')]))).toEqual(['under-rated']);
  });

  it('is not-seen on a commit that the bot never reviewed', async () => {
    const audit = await auditOf([botReview('alpha', []), person('{leak}', { on: 2 })]);
    expect(audit).toMatchObject({ inconclusive: false, gaps: [{ kind: 'not-seen' }] });
  });

  it('is missed where the commit is unknown', async () => {
    const posts = [botReview('alpha', []), comment('reviewer-a', '{leak}')];
    expect(kinds(await auditOf(posts))).toEqual(['missed']);
  });

  it.each([
    [2, 2, 'not-seen'],
    [1, 2, 'missed'],
    [2, 3, 'missed'],
  ])(
    'in the conversation, between reviews of commits %i and %i, is %s',
    async (one, next, kind) => {
      const looks = (on, minute) =>
        review('reviewer-b', 'Looking.', { commit_id: sha(on), submitted_at: at(minute) });
      const said = comment('reviewer-a', '{leak}', { created_at: at(30) });
      const posts = [botReview('alpha', []), looks(one, 20), said, looks(next, 40)];
      expect(kinds(await auditOf(posts))).toEqual([kind]);
    },
  );

  it.each([
    ['+await lock.acquire();', 'src/pager.ts', 'missed'],
    ['+await lock.acquire();', 'src/other.ts', 'not-seen'],
    ['+}', 'src/pager.ts', 'not-seen'],
  ])('with %j shown on a reviewed commit, from %s, is %s', async (line, path, kind) => {
    const shown = { diff_hunk: '@@ -1 +1,3 @@\n+await lock.acquire();\n+}\n+done();' };
    const late = person('{leak}', { on: 2, path, diff_hunk: `@@ -1 +1 @@\n${line}` });
    expect(kinds(await auditOf([botReview('alpha', ['{typo}'], shown), late]))).toEqual([kind]);
  });

  it.each([
    [false, 'missed'],
    [true, 'not-seen'],
  ])('with a later review and outdated %s is %s', async (outdated, kind) => {
    const pull = classified([botReview('alpha', [], { on: 2, minute: 40 }), person('{leak}')]);
    for (const { inline } of pull.items) if (inline) inline.outdated = outdated;
    expect(kinds(await auditOf(pull))).toEqual([kind]);
  });

  it('is unclear where the review of that commit could not be read', async () => {
    const pull = classified([botReview('alpha', []), person('{leak}', { on: 2 })]);
    pull.runs.push({ ...pull.runs[0], state: 'unparsed', commit: sha(2).slice(0, 7) });
    const { gaps, notes } = await auditOf(pull);
    expect(gaps).toMatchObject([{ kind: 'missed', unclear: true }]);
    expect(notes.join()).toContain('could not be read');
  });
});

describe('two bots', () => {
  const posts = [
    botReview('alpha', ['Leaks {leak}', 'Misspelt {typo}']),
    botReview('beta', ['A slip {typo}'], { on: 2 }),
    // On code that changed before beta reviewed.
    person('{leak}', { line: null, original_line: 500 }),
    person('{race}', { line: null, original_line: 600 }),
  ];

  it('are one team at the top, and scored apart below', async () => {
    const { matched, gaps, novel_findings } = await auditOf(posts);
    expect(matched[0].by_agent).toEqual({ alpha: 'matched', beta: 'not-seen' });
    expect(gaps).toMatchObject([
      { kind: 'missed', by_agent: { alpha: 'missed', beta: 'not-seen' } },
    ]);
    expect(novel_findings.map((each) => each.shared_with)).toEqual([['beta'], ['alpha']]);
  });

  it('lend each other nothing when one is audited alone', async () => {
    const audit = await auditOf(posts, { agents: ['beta'] });
    expect(kinds(audit)).toEqual(['not-seen', 'not-seen']);
    expect(Object.keys(audit.by_agent)).toEqual(['beta']);
    expect(audit.novel_findings).toMatchObject([{ agent: 'beta', shared_with: [] }]);
  });

  it('are scored only where they ran', async () => {
    const audit = await auditOf(posts, { agents: ['alpha', 'fullsend'] });
    expect(audit.gaps[0].by_agent).toEqual({ alpha: 'missed' });
    expect(audit.by_agent.fullsend).toMatchObject({
      state: 'not-dispatched',
      inconclusive_reason: 'agent-not-dispatched',
    });
  });
});

describe('over any history', () => {
  const commitNumber = fc.integer({ min: 1, max: 3 });
  const problems = fc.array(fc.tuple(commitNumber, commitNumber), { minLength: 1, maxLength: 5 });
  const people = (list) => list.map(([on], n) => person(`{p${n}}`, { on, minute: 100 + n }));
  const check = (test) => fc.assert(fc.asyncProperty(problems, test), { seed: 7, numRuns: 30 });

  it('a perfect bot scores perfectly, though its catches cause new commits', () =>
    check(async (list) => {
      const reviews = [1, 2, 3].map((on) => {
        const caught = list.flatMap(([, botOn], n) => (botOn === on ? [`{p${n}}`] : []));
        return botReview('alpha', caught, { on, minute: on * 10 });
      });
      const audit = await auditOf([...reviews, ...people(list)]);
      expect([audit.matched.length, audit.gaps.length]).toEqual([list.length, 0]);
    }));

  it('a bot that passes everything scores zero, however little it reviews', () =>
    check(async (list) => {
      const reviews = list.map(([, on], n) => botReview('alpha', [], { on, minute: n * 10 }));
      const audit = await auditOf([...reviews, ...people(list)]);
      expect([audit.matched.length, audit.gaps.length]).toEqual([0, list.length]);
    }));

  it('a bot that passes everything and then repeats people scores zero too', () =>
    check(async (list) => {
      const passes = [1, 2, 3].map((on) => botReview('alpha', [], { on, minute: on * 10 }));
      const echoes = botReview(
        'alpha',
        list.map((_, n) => `{p${n}}`),
        { on: 3, minute: 200 },
      );
      const audit = await auditOf([...passes, ...people(list), echoes]);
      expect(kinds(audit)).toEqual(list.map(() => 'missed'));
    }));
});

describe("the outcome of a bot's own finding", () => {
  it.each([
    [[], 'unknown'],
    [['resolved'], 'unknown'],
    [['endorsed', 'resolved'], 'endorsed'],
    [['addressed', 'endorsed'], 'addressed'],
    [['disputed', 'addressed'], 'addressed'],
    [['endorsed', 'disputed'], 'disputed'],
    [['withdrawn', 'addressed'], 'disputed'],
  ])('after %j is %s', async (types, outcome) => {
    const pull = classified([botReview('alpha', ['{leak}'])]);
    pull.agent_findings[0].events = types.map((type) => ({ type, by: null, url: type }));
    const [finding] = (await auditOf(pull)).novel_findings;
    expect(finding).toMatchObject({ outcome, withdrawn: types.includes('withdrawn') });
    expect(finding.outcome_url === null).toBe(outcome === 'unknown');
  });
});
