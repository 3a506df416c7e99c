import { comment, inline, paragraphs, quoted, review } from '../sample.js';

const badge = (name) => `![${name}](https://www.gstatic.com/codereviewagent/${name}-priority.svg)`;
const text = 'The loop never ends.';
const prose = '## Code Review\n\nThe daily quota limit is now enforced. I left a `high` note.';

export default [
  inline('a graded finding', paragraphs(badge('critical'), text), [{ text, severity: 'critical' }]),
  inline('a security finding', paragraphs(`${badge('security-high')} ${badge('high')}`, text), [
    { text, severity: 'high', area: 'security' },
  ]),
  inline('a badge out of place', paragraphs(text, badge('high')), [{ text, severity: 'unknown' }]),
  review('a body, which is clean only without threads', prose, {
    kind: 'summary',
    stateIfAlone: 'clean',
  }),
  review(
    'a walkthrough posted as a review',
    "Hello @pr-author, I'm Gemini Code Assist[^1]!\n\n## Summary of Changes",
    'summary',
  ),
  comment('a walkthrough', '## Summary of Changes\n\nAdds paging.', 'summary'),
  comment(
    'a spent quota',
    quoted('[!WARNING]\nYou have reached your daily quota limit.'),
    'skipped',
  ),
  comment(
    'an error',
    quoted('[!WARNING]\nGemini encountered an error creating the review.'),
    'failed',
  ),
  comment('an answer', 'The pager stops once the cursor is empty.', 'reply'),
  comment('a whole review as an answer', prose, 'unparsed'),
  comment(
    'the end of the service',
    'The consumer version of Gemini Code Assist has been sunset.',
    'skipped',
  ),
  inline('badges on two lines', paragraphs(badge('security-high'), badge('medium'), text), [
    { text, severity: 'medium', area: 'security' },
  ]),
  comment(
    'a quota in other words',
    quoted('[!WARNING]\nThe daily quota limit is spent.'),
    'skipped',
  ),
];
