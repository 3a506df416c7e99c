import { describe, expect, it } from 'vitest';
import { generalAdapter } from '../../../src/classify/agents/general.js';
import { classified, round } from '../../support/classified.js';
import { comment, inline, review } from '../../support/pull-files.js';

const house = generalAdapter({ id: 'house', name: 'house' });
const read = (body, channel = 'issue_comment', threadCount = 0) =>
  house.read({ channel, body, login: 'helper', isReply: false, threadCount });

describe('a reviewer whose layout is not known', () => {
  it.each([
    ['It leaks.', 'It leaks.', 'unknown'],
    ['High memory use, critical for us.', 'High memory use, critical for us.', 'unknown'],
    ['**[Critical]** It leaks.', 'It leaks.', 'critical'],
    ['**[Suggestion]** It leaks.', 'It leaks.', 'unknown'],
    ['**[P1] A leak**\n\nClose it.', '**A leak**\n\nClose it.', 'high'],
    ['🔴 **High:** It leaks.', 'It leaks.', 'high'],
    ['nit: Rename it.', 'Rename it.', 'low'],
    ['It leaks.\n\n**Severity:** medium', 'It leaks.\n\n**Severity:** medium', 'medium'],
    ['- one\n- two', '- one\n- two', 'unknown'],
  ])('states one finding in the inline comment %j', (body, text, severity) => {
    expect(read(body, 'review_comment').findings).toEqual([{ text, severity }]);
  });

  it('states one for each entry with a grade, a place or a heading that announces findings', () => {
    const body = [
      'Reviewed commit: `2222222`',
      '## Summary\n- Reworks src/a.ts:1\n- High: 1',
      '## Strengths\n- Good tests in `test/a.ts:3`',
      '## Issues\n1. The cursor leaks.\n   - on a timeout',
      '### Minor\n- A vague name.',
      '## Other\n- `src/b.ts:4-6` retries for ever\n- Nice work\n\n[high] No limit on the size.',
    ].join('\n\n');
    expect(read(body)).toMatchObject({
      commit: '2222222',
      findings: [
        { text: 'The cursor leaks.\n- on a timeout', severity: 'unknown' },
        { text: 'A vague name.', severity: 'low' },
        { path: 'src/b.ts', startLine: 4, line: 6 },
        { text: 'No limit on the size.', severity: 'high' },
      ],
    });
  });

  it.each([
    ['LGTM', 'clean'],
    ['<!-- house -->\n## House review\n\nNo issues found. ✅', 'clean'],
    ['## Findings\n\n- No issues found.', 'clean'],
    ['Looks good. But the cursor leaks.', 'unparsed'],
    ['No security issues found. The cursor leaks on a timeout.', 'unparsed'],
    ['This cannot be approved.', 'unparsed'],
    ['The cursor leaks.', 'unparsed'],
    ['Rate limit exceeded. No issues found.', 'skipped'],
    ['The review failed: a timeout.', 'failed'],
    ['## PR Summary\n\nAdds paging.', 'summary'],
    ['@reviewer-a It is closed by the caller.', 'reply'],
  ])('reads the comment %j as %s', (body, kind) => {
    expect(read(body).kind).toBe(kind);
  });

  it('takes the body of a review with inline comments for their summary', () => {
    expect(read('Looks good.', 'review', 2).kind).toBe('summary');
  });

  it('counts once what the body and an inline comment both state', () => {
    const parts = round(
      review('helper[bot]', '- `src/pager.ts:10`: the cursor is never closed'),
      inline('helper[bot]', 'This cursor is never closed on an error.'),
    );
    const pull = classified(parts, { customAgents: [{ id: 'house', logins: ['helper'] }] });
    expect(pull.agent_findings).toHaveLength(1);
  });
});

describe('Actions that are known only by their text', () => {
  const ACTIONS = 'github-actions[bot]';

  it("reads the open-source CodeRabbit, and not the workflow's other comments", () => {
    const body =
      '<img src="https://avatars.githubusercontent.com/in/1?s=41" alt="Image description" width="20" height="20">   CodeRabbit\n\n' +
      'The cursor leaks.\n\n<!-- This is an auto-generated comment by OSS CodeRabbit -->';
    const pull = classified({
      ...round(review(ACTIONS, ''), inline(ACTIONS, body)),
      issue_comments: [comment(ACTIONS, 'The title should follow the convention.')],
    });
    expect(pull.agent_findings).toMatchObject([
      { agent: 'coderabbit-oss', text: 'The cursor leaks.' },
    ]);
    expect(pull.items.map(({ kind }) => kind)).toEqual(['summary', 'findings', 'noise']);
  });

  it('reads several findings from one comment of Code Review GPT', () => {
    const body = [
      '**Risk Level 2 - /home/runner/work/shop/shop/src/a.ts**\n\nSome thoughts:\n\n1. Close the cursor.\n\n2. Name the size.',
      '**Risk Level 3 - /home/runner/work/shop/shop/src/b.ts**\n\nRetries never stop.',
      '🔍🛠️',
      '#### Powered by [Code Review GPT](https://example.com)',
    ].join('\n\n---\n\n');
    const { agent_findings } = classified({ issue_comments: [comment(ACTIONS, body)] });
    expect(agent_findings.map(({ path, text }) => [path, text])).toEqual([
      ['src/a.ts', 'Close the cursor.'],
      ['src/a.ts', 'Name the size.'],
      ['src/b.ts', 'Retries never stop.'],
    ]);
  });
});
