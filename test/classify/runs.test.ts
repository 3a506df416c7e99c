import { describe, expect, it } from 'vitest';
import { classified, itemFor, round, rounds } from '../support/classified.js';
import { account, at, comment, inline, replyTo, review, sha } from '../support/pull-files.js';

const COPILOT = 'copilot-pull-request-reviewer[bot]';
const RABBIT = 'coderabbitai[bot]';
const GEMINI = 'gemini-code-assist[bot]';
const LEAK = 'The cursor is never closed when loading a page throws an error.';
const overview = (count) =>
  `## Pull request overview\n\nCopilot reviewed 2 out of 2 changed files in this pull request and generated ${count} comments.`;
const later = (digit, minute) => ({ commit_id: sha(digit), submitted_at: at(minute) });
const states = ({ runs }) => runs.map(({ state, commit }) => [state, commit?.[0]]);

describe('runs', () => {
  it("joins Copilot's two logins into one run", () => {
    const pull = classified(round(review(COPILOT, overview(1)), inline('Copilot', LEAK)));
    expect(pull.runs).toMatchObject([
      {
        agent: 'copilot',
        state: 'findings',
        verdict: null,
        findings: [{ id: pull.agent_findings[0].id }],
      },
    ]);
  });

  it('does not count the empty review round a reply', () => {
    const root = inline(RABBIT, LEAK);
    const wrapper = review(RABBIT, '', later(2, 40));
    const pull = classified(
      rounds(round(review(RABBIT, ''), root), round(wrapper, replyTo(root, RABBIT, 'Thanks.'))),
    );
    expect(states(pull)).toEqual([['findings', '1']]);
    expect(itemFor(pull, wrapper)).toMatchObject({ class: 'bot_noise', kind: 'reply' });
  });

  it('has a skipped run, and nothing clean, when the bot only declines', () => {
    const pull = classified({
      issue_comments: [comment(GEMINI, '> [!WARNING]\n> You have reached your daily quota limit.')],
    });
    expect(states(pull)).toEqual([['skipped', undefined]]);
    expect(pull.items[0].class).toBe('bot_noise');
  });

  it('takes no walkthrough for a run', () => {
    const body = '## Summary of Changes\n\nAdds paging.';
    expect(
      classified({ issue_comments: [comment(GEMINI, body)], reviews: [review(GEMINI, body)] }).runs,
    ).toEqual([]);
  });

  it('does not call a review clean when the comments that it announces are missing', () => {
    const pull = classified({ reviews: [review(COPILOT, overview(3))] });
    expect(states(pull)).toEqual([['unparsed', '1']]);
    expect(pull.notices).toEqual([]);
  });

  it('trusts the lack of inline comments only in a whole record', () => {
    const reviews = [review(GEMINI, '## Code Review\n\nThe change adds paging.')];
    expect(states(classified({ reviews }))).toEqual([['clean', '1']]);
    expect(states(classified({ reviews, partial: true }))).toEqual([['unparsed', '1']]);
  });

  it('makes one run of comments posted one by one, and another of a later visit', () => {
    const single = (minute, line) =>
      round(review(RABBIT, '', later(1, minute)), inline(RABBIT, LEAK, { line }));
    const { runs } = classified(rounds(single(10, 1), single(11, 2), single(12, 3), single(90, 4)));
    expect(runs.map(({ findings }) => findings.length)).toEqual([3, 1]);
  });

  it('counts a bare approval as clean, unless it only follows resolved threads', () => {
    const approval = review(RABBIT, '', { state: 'APPROVED', ...later(2, 60) });
    expect(states(classified({ reviews: [approval] }))).toEqual([['clean', '2']]);
    const after = classified(
      rounds(round(review(RABBIT, ''), inline(RABBIT, LEAK)), round(approval)),
    );
    expect(states(after)).toEqual([['findings', '1']]);
  });

  it("reads a clean run from the bot's own reaction alone", () => {
    const codex = 'chatgpt-codex-connector[bot]';
    const reaction = (login, content) => ({ content, user: account(login), created_at: at(5) });
    const reactions = [
      reaction(codex, '+1'),
      reaction(codex, 'eyes'),
      reaction('reviewer-a', '+1'),
      reaction(RABBIT, '+1'),
    ];
    const parts = { reactions, review_comments: [inline(codex, LEAK)] };
    expect(states(classified(parts))).toEqual([
      ['clean', undefined],
      ['findings', '1'],
    ]);
    expect(classified(parts, { ignoreLogins: [codex] }).runs).toEqual([]);
    expect(classified({ ...parts, pull: { user: account(codex) } }).runs).toEqual([]);
  });

  it('gives verdicts and wording only where the configuration says so', () => {
    const reviews = [review('helper[bot]', 'The `x` leak must be fixed.', { state: 'APPROVED' })];
    const runWith = (more) =>
      classified({ reviews }, { customAgents: [{ id: 'house', logins: ['helper'], ...more }] })
        .runs[0];
    expect(runWith({})).toMatchObject({ verdict: null, wording: '' });
    expect(runWith({ givesVerdicts: true })).toMatchObject({
      verdict: 'approve',
      wording: expect.stringContaining('must be fixed'),
    });
  });
});

describe('evidence that was edited or deleted', () => {
  it('keeps a deleted comment', () => {
    const pull = classified({ review_comments: [inline(RABBIT, LEAK)] }, {}, (record) => {
      record.review_comments[0].gone = true;
    });
    expect(pull.items).toMatchObject([{ gone: true, kind: 'findings' }]);
    expect(pull.agent_findings).toHaveLength(1);
  });

  it.each([
    ['', 1],
    [`${LEAK}\n\n✅ Addressed in commit 2222222`, 1],
    [LEAK.replace('an error', 'a network error'), 1],
    ['A different remark altogether.', 2],
  ])('keeps a finding that was edited to %j', (body, count) => {
    const pull = classified({ review_comments: [inline(RABBIT, body)] }, {}, (record) => {
      record.review_comments[0].earlier_bodies = [LEAK];
    });
    expect(pull.agent_findings).toHaveLength(count);
    expect(pull.agent_findings[0]).toMatchObject({
      text: LEAK,
      id: `acme/shop#1#discussion_r${pull.items[0].source_id}`,
    });
    expect(pull.items[0].findings).toHaveLength(count);
  });

  it('keeps a review that a notice has overwritten', () => {
    const edited = comment('helper[bot]', 'Review skipped: the PR is closed.', {
      updated_at: at(300),
    });
    const pull = classified(
      { issue_comments: [edited] },
      { customAgents: [{ id: 'house', logins: ['helper'] }] },
      (record) => {
        record.issue_comments[0].earlier_bodies = [`- \`src/pager.ts:10\` ${LEAK}`];
      },
    );
    expect(pull.runs.map(({ state, created_at }) => [state, created_at])).toEqual([
      ['findings', at(20)],
      ['skipped', null],
    ]);
  });
});

describe('one finding for the PR', () => {
  const twoRounds = (first, second, login = 'Copilot') =>
    classified(
      rounds(
        round(review(login, ''), ...first.map(([text, more]) => inline(login, text, more))),
        round(
          review(login, '', later(2, 60)),
          ...second.map(([text, more]) => inline(login, text, more)),
        ),
      ),
    ).agent_findings;
  const CODE = `\`\`\`suggestion\n// ${LEAK} Also retry twice, then give up.\n\`\`\``;
  const ELSEWHERE = { line: 200, diff_hunk: '@@ -1 +1 @@\n+catch {}' };

  it.each([
    ['a repeat on moved lines', [LEAK], [LEAK, { line: 25 }], 1],
    ['the same words in another file', [LEAK], [LEAK, { path: 'src/feed.ts' }], 2],
    ['two remarks that suggest the same code', [`Close it.\n${CODE}`], [`Rename it.\n${CODE}`], 2],
    ['other words on the same line', [LEAK], ['Give the page size a name.'], 2],
    ['a stock phrase far away', ['Generic catch clause.'], ['Generic catch clause.', ELSEWHERE], 2],
    [
      'one sentence about two names',
      [`${LEAK} Close \`reader\` in a finally block.`],
      [`${LEAK} Close \`writer\` in a finally block.`],
      2,
    ],
  ])('counts %s', (_, first, second, count) => {
    expect(twoRounds([first], [second])).toHaveLength(count);
  });

  it('merges a paragraph that is written afresh on the same spot, and keeps both wordings', () => {
    const first = `${LEAK} Each failed request therefore holds one pooled connection until the server restarts.`;
    const second =
      'When loading a page throws, nothing releases the cursor, so each failed request holds a pooled connection until its timeout expires.';
    expect(twoRounds([[first]], [[second, { line: 12 }]])).toMatchObject([
      { text: first, rewordings: [second] },
    ]);
    expect(twoRounds([[first]], [[second, { line: 90 }]])).toHaveLength(2);
  });

  it('merges a rewrite on the next line when one commit is reviewed twice, but no template', () => {
    const first = `${LEAK} Each failed request therefore holds one pooled connection until the server restarts.`;
    const count = (second) =>
      classified(
        rounds(
          round(review('Copilot', ''), inline('Copilot', first)),
          round(review('Copilot', '', later(1, 60)), inline('Copilot', second, { line: 11 })),
        ),
      ).agent_findings.length;
    const rewrite =
      'When loading a page throws, nothing releases the cursor, so each failed request keeps a pooled connection for good.';
    expect([count(rewrite), count(first)]).toEqual([1, 2]);
  });

  it('keeps the places of one round apart, and pairs each with its repeat', () => {
    const places = (...lines) => lines.map((line) => [LEAK, { line }]);
    const findings = twoRounds(places(10, 80), places(83, 13));
    expect(findings.map(({ line, repeats }) => [line, repeats.length])).toEqual([
      [10, 1],
      [80, 1],
    ]);
  });

  it('never merges the findings of two agents', () => {
    expect(
      classified({ review_comments: [inline('Copilot', LEAK), inline(RABBIT, LEAK)] })
        .agent_findings,
    ).toHaveLength(2);
  });

  it('merges a reworded duplicate that a later body lists', () => {
    const first = inline(RABBIT, `_⚠️ Potential issue_\n\n**Close the cursor.**\n\n${LEAK}`);
    const body =
      '<details><summary>♻️ Duplicate comments (1)</summary><blockquote>\n\n<details><summary>src/pager.ts (1)</summary><blockquote>\n\n' +
      '`12-14`: **The cursor still leaks.**\n\nIt is never closed on an error.\n\n</blockquote></details></blockquote></details>';
    const pull = classified(
      rounds(round(review(RABBIT, ''), first), round(review(RABBIT, body, later(2, 60)))),
    );
    expect(pull.agent_findings).toHaveLength(1);
    expect(pull.runs.map(({ findings }) => findings.length)).toEqual([1, 1]);
  });

  it("takes an inline comment's severity from its review's list", () => {
    const finding = inline('Copilot', LEAK);
    const body = `<!-- ccr-overview-v2 -->\n### 🟡 Changes recommended\n\n- <img alt="High severity" src="x.svg"> [Leak](#discussion_r${finding.id}) · New`;
    expect(classified(round(review(COPILOT, body), finding)).agent_findings).toMatchObject([
      { severity: 'high' },
    ]);
  });
});
