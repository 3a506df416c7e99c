import {
  COMMIT,
  comment,
  fold,
  inline,
  lines,
  paragraphs,
  permalink,
  review,
  SUMMARY,
} from '../sample.js';

const finding = (level) =>
  paragraphs(
    `**<sub><sub>![${level} Badge](https://img.shields.io/badge/${level}-orange?style=flat)</sub></sub>  Stop the loop**`,
    'It never ends.',
  );
const loop = { text: '**Stop the loop**\n\nIt never ends.', key: 'stop the loop' };
const about = paragraphs(
  '**Reviewed commit:** `c0ffee1222`',
  fold('ℹ️ About Codex in GitHub', 'It will react with 👍.'),
);
const status = (cell, state = {}) =>
  lines(
    '<!-- codex-pull-request-review-summary -->',
    `<!-- codex-review-state:v1 ${JSON.stringify({ code_review: state })} -->`,
    '',
    `| 📝 **Code Review** | ${cell} | \`c0ffee1\` |`,
  );

export default [
  inline('a graded finding', paragraphs(finding('P1'), 'Useful? React with 👍 / 👎.'), [
    { ...loop, severity: 'high' },
  ]),
  review('a stock body', paragraphs('\n### 💡 Codex Review', 'Here are some suggestions.', about), {
    ...SUMMARY,
    commit: 'c0ffee1222',
  }),
  review(
    'findings in the body',
    paragraphs(
      '### 💡 Codex Review',
      lines(permalink('src/pager.ts#L9-L12'), finding('P0')),
      '---',
      lines(permalink('src/list.ts#L3'), finding('P3')),
      about,
    ),
    {
      commit: 'c0ffee1222',
      findings: [
        { ...loop, severity: 'critical', path: 'src/pager.ts', startLine: 9, line: 12 },
        { ...loop, severity: 'low', path: 'src/list.ts', line: 3 },
      ],
    },
  ),
  comment('a clean run', paragraphs('Codex Review: Didn’t find any major issues. Bravo.', about), {
    kind: 'clean',
    commit: 'c0ffee1222',
  }),
  comment('a status that does not say what was found', status('✅ **Completed**'), 'summary'),
  comment(
    'a status that does',
    status('✅ **Completed**', {
      commit_sha: COMMIT,
      has_any_findings: false,
      status: 'completed',
    }),
    { kind: 'clean', commit: COMMIT },
  ),
  comment(
    'a status while it runs',
    status('🔄 **Running**', { has_any_findings: false, status: 'running' }),
    'summary',
  ),
  comment('a failed status', status('❌ **Failed**'), 'failed'),
  comment('a usage limit', 'You have reached your Codex usage limits for code reviews.', 'skipped'),
  comment(
    'no environment',
    'To use Codex here, [create an environment](https://example.com).',
    'skipped',
  ),
  comment('an error', 'Codex Review: Something went wrong. Try again later.', 'failed'),
  comment(
    'a coding task',
    '**Summary**\n* Ended the loop.\n\n [View task →](https://example.com)',
    'reply',
  ),
  inline('a priority without a badge', '**[P1] Stop the loop**\n\nIt never ends.', [
    { text: '**Stop the loop**\n\nIt never ends.', key: 'stop the loop', severity: 'high' },
  ]),
  comment(
    'a task that reviews in prose',
    '## Review finding\n\n- It never ends.\n\n[View task →](https://example.com)',
    'unparsed',
  ),
];
