import { comment, fold, inline, paragraphs } from '../sample.js';

const text = 'It never ends.';
const finding = (label) =>
  paragraphs(
    `**Bug:** ${text}\n<sub>${label}</sub>\n<!-- BUG_PREDICTION -->`,
    fold('<b title="Reference ID: `1`">Suggested Fix</b>', 'End it.'),
    fold('<b>Prompt for AI Agent</b>', 'Fix it.'),
    '<sub><i>Did we get this right? :+1: / :-1: to inform future reviews.</i></sub>',
  );

export default [
  inline('a graded finding', finding('Severity: HIGH'), [{ text, severity: 'high' }]),
  inline(
    'resolved, with a confidence',
    paragraphs('*Resolved in 1a2b3c4*', finding('Severity: CRITICAL | Confidence: Low')),
    [{ text, severity: 'critical', outcome: 'addressed' }],
  ),
  inline('bare prose', text, [{ text, severity: 'unknown' }]),
  comment('errors in production', '## Issues attributed to commits in this pull request', 'noise'),
  inline('a grade on the first line', `**Bug:** ${text} <sub>Severity: LOW</sub>`, [
    { text, severity: 'low' },
  ]),
];
