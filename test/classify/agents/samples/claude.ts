import {
  COMMIT,
  comment,
  fold,
  inline,
  paragraphs,
  permalink,
  review,
  SILENT,
  SUMMARY,
} from '../sample.js';

const text = 'The loop never ends.';
const reasoning = fold('Extended reasoning...', '## Bug 1: no exit', '## Bug 2: no test');
const footer =
  '🤖 Generated with [Claude Code](https://claude.ai/code)\n\n<sub>- If this code review was useful, please react with 👍.</sub>';
const finished = "**Claude finished @reviewer-a's task** —— [View job](https://example.com)\n\n---";

export default [
  inline('an important finding', paragraphs(`🔴 ${text}`, reasoning), [{ text, severity: 'high' }]),
  inline('a nit', paragraphs(`🟡\ufe0f ${text}`, fold('Why this was flagged', 'No exit.')), [
    { text, severity: 'low' },
  ]),
  inline('an older fault', `🟣 ${text}`, [{ text, severity: 'info' }]),
  inline('an emoji out of place', `${text} 🔴`, [{ text: `${text} 🔴`, severity: 'unknown' }]),
  comment(
    "the plugin's list",
    paragraphs(
      '### Code review',
      'Found 2 issues:',
      `1. ${text}`,
      permalink('src/pager.ts#L9-L12'),
      '2. The total is wrong:\n   1. when empty',
      permalink('src/a%20b.ts#L3'),
      footer,
    ),
    {
      commit: COMMIT,
      findings: [
        { text, severity: 'unknown', path: 'src/pager.ts', startLine: 9, line: 12 },
        {
          text: 'The total is wrong:\n1. when empty',
          severity: 'unknown',
          path: 'src/a b.ts',
          line: 3,
        },
      ],
    },
  ),
  comment(
    'praise numbered like the problems',
    paragraphs('### Code review', 'Found 1 issue:', `1. ${text}`, '## Strengths', '1. Good tests'),
    'unparsed',
  ),
  comment(
    "the plugin's clean run",
    paragraphs(
      '### Code review',
      'No issues found. Checked for bugs and CLAUDE.md compliance.',
      footer,
    ),
    'clean',
  ),
  review(
    'findings that could not be placed',
    paragraphs(
      'Two notes.',
      '### Additional findings',
      `- 🔴 \`src/pager.ts:9\` ${text}`,
      '**Still open from earlier reviews** (1):',
      '- An old thread',
      '<!-- bhrv:01 -->',
    ),
    [{ text: `\`src/pager.ts:9\` ${text}`, severity: 'high', path: 'src/pager.ts', line: 9 }],
  ),
  review(
    'prose above inline findings',
    'Beyond the inline findings, all is well.\n\n<!-- bhrv:01 -->',
    SUMMARY,
  ),
  review("the service's clean run", '**Code review found no issues**\n\n<!-- bhrv:01 -->', 'clean'),
  comment('a spend cap', 'Code review skipped: the spend cap has been reached.', 'skipped'),
  comment(
    'an error',
    '**Claude encountered an error** —— [View job](https://example.com)',
    'failed',
  ),
  comment('at work', 'Claude Code is working…', 'noise'),
  comment(
    'a review in free prose',
    paragraphs(finished, '## Code Review', 'No issues found.'),
    'unparsed',
  ),
  comment(
    'a review in another language',
    paragraphs(finished, '## コードレビュー', '1. 良いテスト'),
    'unparsed',
  ),
  comment(
    'a change to the code',
    paragraphs(finished, '### Addressing review feedback', '- [x] Push'),
    'reply',
  ),
  review(
    'reviews only on request',
    '## Claude Code Review\n\nThis repository is configured for manual code reviews.',
    'skipped',
  ),
  review("the service's approval", paragraphs('LGTM, a small change.', reasoning), 'clean'),
  review(
    'no bugs in a later round',
    '**Nothing blocking.** I found no bugs here.\n\n<!-- bhrv:01 -->',
    'clean',
  ),
  review(
    'nothing new',
    '**Code review completed**\n\nNothing new to post.\n\n<!-- bhrv:01 -->',
    SILENT,
  ),
  review('approval in a layout of its own', 'LGTM, but the loop never ends.', 'unparsed'),
  comment(
    "the plugin's clean run, without a heading",
    'No issues found. Checked for bugs and CLAUDE.md compliance.',
    'clean',
  ),
  comment(
    "the plugin's list in bold",
    paragraphs('## Code review', 'Found 1 issue:', `**1. ${text}**`),
    [{ text: `**${text}**`, severity: 'unknown' }],
  ),
  comment('a list of steps to come', '### Review in progress\n\n- [ ] Read the diff', 'noise'),
  inline('a mark within the bold', '**🔴 Endless loop**', [
    { text: '**Endless loop**', severity: 'high' },
  ]),
  comment(
    'a spend cap in other words',
    'The monthly spend cap for Code Review has been reached.',
    'skipped',
  ),
];
