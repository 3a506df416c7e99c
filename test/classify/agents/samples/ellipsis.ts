import { COMMIT, fold, inline, paragraphs, quoted, review, SUMMARY } from '../sample.js';

const body = (headline) =>
  quoted(
    paragraphs(
      '[!IMPORTANT]',
      `**${headline}**`,
      fold(
        `Reviewed ${COMMIT} in <ellipsistime>9 seconds</ellipsistime>.`,
        fold('1. <code>src/pager.ts:9</code>', '- **Draft comment:**\nLooks good to me!'),
      ),
    ),
  );

export default [
  inline(
    'prose',
    'It never ends.\n\n<sup>This comment was generated because it violated a code review rule: [r1](https://example.com).</sup>',
    [{ text: 'It never ends.', severity: 'unknown' }],
  ),
  review('drafts were not posted', body('Looks good to me!  :+1:'), {
    kind: 'clean',
    commit: COMMIT,
  }),
  review(
    'changes requested',
    body('Changes requested ❌'),
    { ...SUMMARY, commit: COMMIT },
    { threadCount: 1 },
  ),
  review(
    'a draft that names the other verdict',
    quoted(`Looks good to me!\n${fold('More details', '- Rename "Changes requested".')}`),
    'clean',
  ),
];
