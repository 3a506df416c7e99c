import {
  COMMIT,
  comment,
  fence,
  fold,
  inline,
  paragraphs,
  permalink,
  review,
  SILENT,
  SUMMARY,
} from '../sample.js';

const badge = (level) =>
  `<a href="#"><img alt="${level}" src="https://example.com/badges/p.svg?v=9" align="top"></a>`;
const prompt = fold(
  'Prompt To Fix With AI',
  fence(`Comment:\n${fence('break;', 'suggestion')}\n---\n**\`src/a.ts\`**`, 'markdown', '`````'),
);
const button =
  '<a href="https://example.com/deeplink?prompt=Work%20in%20the%20repo"><picture><img alt="Fix in Codex" src="https://example.com/fix.svg"></picture></a>';
const walkthrough = paragraphs(
  '<h3>Greptile Summary</h3>',
  '- The loop never ends',
  '<h3>Confidence Score: 3/5</h3>',
  '</details>',
);
const summaryOf = (score, ...parts) =>
  paragraphs(
    '<!-- greptile_summary -->',
    `<h2>Confidence Score: ${score}/5</h2>`,
    ...parts,
    '<sub>Last reviewed commit: c0ffee1</sub>',
  );
const loop = { text: '**Stop the loop**\n\nIt never ends.', key: 'stop the loop' };

export default [
  inline(
    'a graded finding',
    paragraphs(
      `${badge('P1')} ${loop.text}`,
      '**Context Used:**  \nA rule ([source](https://example.com))',
      prompt,
      button,
    ),
    [{ ...loop, severity: 'high' }],
  ),
  inline("a custom rule's label is no grade", `${badge('P2')} [CRITICAL-RULE] It allocates.`, [
    { text: '[CRITICAL-RULE] It allocates.', severity: 'medium' },
  ]),
  inline('a type', '**logic:** It never ends.', [{ text: 'It never ends.', severity: 'unknown' }]),
  review('a count', '<sub>3 files reviewed, 2 comments</sub>', SUMMARY),
  review(
    'no comments',
    '## PR Summary\n\n- Adds paging\n\n<sub>1 file(s) reviewed, no comment(s)</sub>',
    'clean',
  ),
  comment(
    'a walkthrough, whose bullets do not count',
    paragraphs(
      walkthrough,
      `<sub>Last reviewed commit: [Add paging](https://github.com/acme/shop/commit/${COMMIT})</sub>`,
    ),
    { kind: 'summary', commit: COMMIT },
  ),
  comment(
    'findings outside the diff, with lists in them',
    paragraphs(
      walkthrough,
      '<!-- greptile_failed_comments -->',
      fold(
        '<h3>Comments Outside Diff (2)</h3>',
        '1. `src/pager.ts`, line 40-42 ([link](https://example.com))',
        `   ${badge('P0')} **Stop the loop**`,
        '   1. `next`, line 2 is stale',
        '2. `src/list.ts`, line 3',
        '   It is off by one.',
      ),
      '<sub>Last reviewed commit: c0ffee1</sub>',
    ),
    {
      commit: 'c0ffee1',
      findings: [
        {
          ...loop,
          text: '**Stop the loop**\n\n1. `next`, line 2 is stale',
          severity: 'critical',
          path: 'src/pager.ts',
          startLine: 40,
          line: 42,
        },
        { text: 'It is off by one.', severity: 'unknown', path: 'src/list.ts', line: 3 },
      ],
    },
  ),
  comment(
    'additional comments',
    fold(
      'Additional Comments (2)',
      `**\`src/pager.ts\`**\n${loop.text}`,
      prompt,
      '---',
      '**`src/list.ts`**\nIt is off by one.',
    ),
    [
      { ...loop, severity: 'unknown', path: 'src/pager.ts' },
      { text: 'It is off by one.', severity: 'unknown', path: 'src/list.ts' },
    ],
  ),
  comment(
    'too many files',
    '<!-- greptile-status -->\nToo many files changed for review.',
    'skipped',
  ),
  comment(
    'an error',
    '<!-- greptile-status -->\nGreptile encountered an error while reviewing.',
    'failed',
  ),
  comment('an advert', "Want your agent to iterate on Greptile's feedback?", 'noise'),
  comment('a pass that shows only in the summary', summaryOf(5), { ...SILENT, commit: 'c0ffee1' }),
  comment(
    'a good score above a thread',
    summaryOf(4, '1. **Stop the loop** <a href="#discussion_r1">▶</a>'),
    { kind: 'summary', commit: 'c0ffee1' },
  ),
  comment(
    'a comment of findings outside the diff',
    paragraphs(
      '<!-- greptile_outside_diff -->',
      '<h3>Comments Outside Diff</h3>',
      `- <img alt="P1" src="p1.svg">&nbsp;**Stop the loop** \`src/pager.ts:9\` <a href="${permalink('src/pager.ts#L9')}">▶</a>`,
      '  It never ends.',
    ),
    { commit: COMMIT, findings: [{ ...loop, severity: 'high', path: 'src/pager.ts', line: 9 }] },
  ),
  comment(
    'that comment once they are fixed',
    '<!-- greptile_outside_diff -->\n<h3>Comments Outside Diff</h3>\n\nNo findings outside the diff remain.',
    'summary',
  ),
  review(
    'additional comments under a heading',
    paragraphs(
      '### Additional Comments (1)',
      '1. `src/list.ts`, line 3',
      '   It is off by one.',
      '<sub>2 files reviewed, 1 comment</sub>',
    ),
    [{ text: 'It is off by one.', severity: 'unknown', path: 'src/list.ts', line: 3 }],
  ),
  comment(
    'a stray closing tag between findings',
    paragraphs(
      '<!-- greptile_failed_comments -->',
      fold(
        'Comments Outside Diff (2)',
        '1. `a.ts`, line 3',
        '   It leaks.',
        '   </details>',
        '2. `b.ts`, line 4',
        '   It hangs.',
      ),
      '<!-- /greptile_failed_comments -->',
      'A footer.',
    ),
    [
      { text: 'It leaks.', severity: 'unknown', path: 'a.ts', line: 3 },
      { text: 'It hangs.', severity: 'unknown', path: 'b.ts', line: 4 },
    ],
  ),
];
