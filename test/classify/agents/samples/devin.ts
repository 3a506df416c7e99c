import { comment, inline, paragraphs, reply, review, SUMMARY } from '../sample.js';

const badge =
  '<!-- devin-review-badge-begin -->\n<a href="https://example.com">Open the review</a>\n<!-- devin-review-badge-end -->';
const finding = (title) =>
  paragraphs(
    '<!-- devin-review-comment {"id": "BUG-0001", "file_path": "src/pager.ts"} -->',
    title,
    'It never ends.',
    badge,
    '---\n*Was this helpful? React with 👍 or 👎 to provide feedback.*',
  );
const loop = { text: '**Endless loop**\n\nIt never ends.', key: 'endless loop' };

export default [
  inline('a severe bug', finding('🔴 **Endless loop**'), [{ ...loop, severity: 'high' }]),
  inline('a bug', finding('🟡 **Endless loop**'), [{ ...loop, severity: 'medium' }]),
  inline('a flag', finding('🚩 **Endless loop**'), [{ ...loop, severity: 'low' }]),
  inline('a note stays out of comparisons', finding('📝 **Info: Endless loop**'), [
    { ...loop, severity: 'info', comparable: false },
  ]),
  review(
    'a count',
    paragraphs(
      '**Devin Review** found 2 new potential issues.',
      'View 3 additional findings in Devin Review.',
      badge,
    ),
    SUMMARY,
  ),
  review('a clean run', paragraphs('## ✅ Devin Review: No Issues Found', badge), 'clean'),
  comment('a new notice', paragraphs('Nothing to see.', badge), 'unparsed'),
  comment("the coding agent's greeting", "### 🤖 Devin AI Engineer\n\nI'll be helping.", 'noise'),
  comment('the coding agent', 'I pushed the change.', 'reply'),
  reply('resolved by a fix', '✅ **Resolved**: The cursor now advances.', 'addressed'),
  reply(
    'resolved because it was wrong',
    '✅ **Resolved**: It does end. The previous bug was factually incorrect.',
    'withdrawn',
  ),
];
