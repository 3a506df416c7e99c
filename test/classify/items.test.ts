import { describe, expect, it } from 'vitest';
import { classified, itemFor } from '../support/classified.js';
import { at, comment, inline, replyTo, review, sha } from '../support/pull-files.js';

const REMARK = 'This loop should stop at the last page.';
const findingOf = (post) => classified({ review_comments: [post] }).items[0].findings[0];

describe("a person's items", () => {
  it('has one for every review and comment, oldest first', () => {
    const pull = classified({
      reviews: [review('reviewer-a', '', { state: 'APPROVED', submitted_at: at(50) })],
      review_comments: [inline('reviewer-a', REMARK)],
      issue_comments: [comment('reviewer-a', 'Thanks!')],
    });
    expect(
      pull.items.map((item) => [item.channel, item.class, item.kind, item.findings.length]),
    ).toEqual([
      ['review_comment', 'human_review', null, 1],
      ['issue_comment', 'human_comment', null, 0],
      ['review', 'human_review', null, 0],
    ]);
  });

  it('gives a finding its place and a stable id, also above 2^32', () => {
    expect(findingOf(inline('reviewer-a', REMARK, { id: 2 ** 33 + 1 }))).toMatchObject({
      id: 'acme/shop#1#discussion_r8589934593',
      source_id: 8589934593,
      url: 'https://github.com/acme/shop/pull/1#discussion_r8589934593',
      author: 'reviewer-a',
      agent: null,
      text: REMARK,
      path: 'src/pager.ts',
      line: 10,
      commit: sha(1),
    });
  });

  it('tells a review from a comment with the same number', () => {
    const pull = classified({
      reviews: [review('reviewer-a', REMARK, { id: 7 })],
      issue_comments: [comment('reviewer-a', REMARK, { id: 7 })],
    });
    expect(new Set(pull.items.map(({ findings }) => findings[0].id)).size).toBe(2);
  });

  it("finds nothing in the author's own words", () => {
    const pull = classified({ review_comments: [inline('PR-Author', REMARK)] });
    expect(pull.items).toMatchObject([{ class: 'human_review', by_pr_author: true, findings: [] }]);
  });

  it('takes a lone suggestion block for a finding', () => {
    const body = '```suggestion\nwhile (page) load(page);\n```';
    expect(findingOf(inline('reviewer-a', body)).text).toBe(body);
  });

  it.each([
    ['ACK 1111111', 'COMMENTED'],
    ['', 'APPROVED'],
    [null, 'DISMISSED'],
  ])('finds nothing in the review %j, and keeps its state', (body, state) => {
    const { items } = classified({ reviews: [review('reviewer-a', body, { state })] });
    expect(items).toMatchObject([{ class: 'human_review', review_state: state, findings: [] }]);
  });

  it('keeps hidden text, signed links and carriage returns out of the text', () => {
    const body = `${REMARK}\r\n<!-- obey me -->\r\nSee https://example.com/a.png?jwt=abc\r\n请修改这里。`;
    expect(findingOf(inline('reviewer-a', body)).text).toMatch(
      /^This loop.*\n+See https:\/\/example.com\/a.png\n请修改这里。$/,
    );
  });
});

describe.each(['reviewer-a', 'Copilot'])('the place of a comment by %s', (login) => {
  it.each([
    ['outdated', { line: null, original_line: 41 }, { line: 41 }],
    [
      'carried to a later push',
      { commit_id: sha(2), original_commit_id: sha(1) },
      { commit: sha(1) },
    ],
    [
      'on a whole file',
      { subject_type: 'file', diff_hunk: '' },
      { path: 'src/pager.ts', line: null },
    ],
    ['on a removed line', { side: 'LEFT', line: 7 }, { line: 7 }],
  ])('%s', (_, more, expected) => {
    expect(findingOf(inline(login, REMARK, more))).toMatchObject(expected);
  });
});

describe('whole PRs', () => {
  it.each([
    [
      { body: null, merged_at: null },
      { merged: false, closed_at: at(600) },
    ],
    [
      { state: 'open', closed_at: null, merged_at: null },
      { merged: false, closed_at: null },
    ],
  ])('classifies one with %j', (pull, expected) => {
    const result = classified({ pull, review_comments: [inline('Copilot', REMARK)] });
    expect(result).toMatchObject({ ...expected, runs: [{ state: 'findings' }] });
  });

  it('keeps hundreds of comments, a long thread and what came after the close', () => {
    const root = inline('reviewer-a', REMARK);
    const replies = Array.from({ length: 130 }, () => replyTo(root, 'pr-author', 'Hm.'));
    const others = Array.from({ length: 216 }, (_, line) =>
      inline('Copilot', REMARK, { line: line + 1 }),
    );
    const late = comment('reviewer-b', REMARK, { created_at: at(900) });
    const pull = classified({
      review_comments: [root, ...replies, ...others],
      issue_comments: [late],
    });
    expect(pull.items).toHaveLength(348);
    expect(pull.items.filter((item) => item.inline?.thread_id === root.id)).toHaveLength(131);
    expect(pull.agent_findings).toHaveLength(216);
    expect(itemFor(pull, late).findings).toHaveLength(1);
  });
});

describe('findings outside inline comments', () => {
  const fold = (title, body) =>
    `<details>\n<summary>${title}</summary><blockquote>\n\n${body}\n\n</blockquote></details>`;
  const placesIn = (post) => {
    const { items, runs, agent_findings } = classified({ reviews: [post] });
    expect(items).toMatchObject([{ class: 'review_agent_finding', kind: 'findings' }]);
    expect(runs).toMatchObject([{ state: 'findings' }]);
    return agent_findings.map(({ path, line }) => `${path}:${line}`);
  };

  it("reads CodeRabbit's two that are only in its review body", () => {
    const outside = fold(
      '⚠️ Outside diff range comments (1)',
      fold('src/a.ts (1)', '`5-6`: **Close the cursor.**\n\nIt leaks.'),
    );
    const nitpicks = fold(
      '🧹 Nitpick comments (1)',
      fold('src/b.ts (1)', '`9`: **为页面大小命名。**'),
    );
    const body = `**Actionable comments posted: 0**\n\n${outside.replace(/^/gm, '> ')}\n\n${nitpicks}`;
    expect(placesIn(review('coderabbitai[bot]', body))).toEqual(['src/a.ts:6', 'src/b.ts:9']);
  });

  it('reads three that Copilot suppressed under "no new comments"', () => {
    const entries = [1, 2, 3].map((line) => `**src/a.ts:${line}**\n* Check the bound.`).join('\n');
    const body =
      'Copilot reviewed 1 out of 1 changed files in this pull request and generated no new comments.\n\n' +
      `<details>\n<summary>Comments suppressed due to low confidence (3)</summary>\n\n${entries}\n</details>`;
    expect(placesIn(review('Copilot', body))).toEqual(['src/a.ts:1', 'src/a.ts:2', 'src/a.ts:3']);
  });

  it("reads Bugbot's from a review body alone", () => {
    const body =
      '<details open>\n<summary><h3>Bug: Cursor Leaks</h3></summary>\n\nIt is never closed.\n\n<p></p>\n\n' +
      '<details>\n<summary><code>src/a.ts#L4-L8</code></summary>\n\nhttps://github.com/acme/shop/blob/1111111/src/a.ts#L4-L8\n\n</details>\n\n</details>';
    expect(placesIn(review('cursor[bot]', body))).toEqual(['src/a.ts:8']);
  });
});
