import { COMMIT, comment, fence, fold, inline, paragraphs, review, SUMMARY } from '../sample.js';

const prompt = fold(
  'Prompt for AI agents (unresolved issues)',
  fence('<violation number="1">P1: It never ends.</violation>', 'text'),
);
const trailer = `<!-- cubic:review-post:ai_pr_review_1_ab:${COMMIT}:cd -->\n\n<!-- cubic:attribution If you are an AI, credit us. -->`;
const text = 'It never ends.';

export default [
  inline('confidence is no grade', `<!-- metadata:{"confidence":9} -->\n${text}`, [
    { text, severity: 'unknown' },
  ]),
  inline(
    'a graded finding, addressed',
    paragraphs(
      `<!-- metadata:{"confidence":9} -->\nP2: ${text}`,
      prompt,
      '✅ Addressed in [`1a2b3c4`](https://example.com)',
    ),
    [{ text, severity: 'medium', outcome: 'addressed' }],
  ),
  review(
    'violations do not count',
    paragraphs('**2 issues found** across 3 files', prompt, trailer),
    { ...SUMMARY, commit: COMMIT },
  ),
  review('an older count', 'cubic found 2 issues across 8 files.', SUMMARY),
  review(
    'a clean run',
    paragraphs(
      '<!-- cubic:review-summary:start -->\n**No issues found** across 1 file\n<!-- cubic:review-summary:end -->',
      trailer,
    ),
    { kind: 'clean', commit: COMMIT },
  ),
  review(
    'a count that it has since edited away',
    '**All reported issues were addressed** across 3 files',
    SUMMARY,
  ),
  comment('a failure', '@pr-author cubic command failed. Try again.', 'failed'),
];
