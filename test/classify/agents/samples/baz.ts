import { comment, inline, paragraphs, reply } from '../sample.js';

export default [
  inline(
    'a grade in the address of a badge',
    paragraphs(
      '### Logged token',
      'It is printed.\n<!--\n_Finding type:_ `Basic Security Patterns`\n-->',
      '<picture><img src="https://baz.co/api/v2/badges?type=reviewer&content=Security&severity=high" alt="Severity" /></picture>',
      '**Baz can fix this** - reply `apply commit`.',
      'Or ask for another plan.',
    ),
    [
      {
        text: '**Logged token**\n\nIt is printed.',
        severity: 'high',
        area: 'security',
        key: 'logged token',
      },
    ],
  ),
  comment('a draft', 'Skipping the review of this draft pull request.', 'skipped'),
  reply('addressed', 'Commit 1a2b3c4 **addressed** this comment by ending the loop.', 'addressed'),
  inline(
    'a badge with a longer path',
    'It leaks.\n\n![](https://baz.co/api/v2/badges/x?severity=Low)',
    [{ text: 'It leaks.', severity: 'low' }],
  ),
];
