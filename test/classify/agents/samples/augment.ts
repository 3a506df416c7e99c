import { comment, fold, inline, paragraphs, review, SUMMARY } from '../sample.js';

const text = 'It never ends.';
const button =
  '[![Fix This in Augment](https://example.com/fix.svg "Fix This in Augment")](https://example.com/open-chat?mode=agent&prompt=%23%20Fix%20(the%20loop)%20now)';
const footer = paragraphs(
  button,
  '<h2></h2>',
  '<sub>🤖 Was this useful? React with 👍 or 👎</sub>',
);

export default [
  inline(
    'a graded finding',
    paragraphs(text, '**Severity: low**', fold('Other Locations', '- `src/list.ts:3`'), footer),
    [{ text, severity: 'low' }],
  ),
  inline('no grade', paragraphs(text, footer), [{ text, severity: 'unknown' }]),
  review('a count', paragraphs('Review completed. 1 suggestion posted.', button), SUMMARY),
  review('a clean run', 'Review completed. No suggestions at this time.', 'clean'),
  comment(
    'a walkthrough',
    `<!-- augment-pr-summary -->\n${fold('🤖 Augment PR Summary', 'Adds paging.')}`,
    'summary',
  ),
];
