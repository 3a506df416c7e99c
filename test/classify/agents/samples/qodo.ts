import { COMMIT, comment, fence, fold, inline, paragraphs, quoted } from '../sample.js';

const image = (alt) => `<img src="https://example.com/badge.svg" height="20" alt="${alt}">`;
const link = (place) =>
  `[src/pager.ts${place}](https://github.com/acme/shop/pull/1/files#diff-0123abcdR9-R12)`;
const prose = '<pre>\n<b><i>next</i></b> is never &quot;null&quot;.\n</pre>';
const entry = (title) =>
  fold(
    `  ${title} <code>🐞 Bug</code> <code>☼ Reliability</code>`,
    '<br/>',
    ...[
      fold('Description', prose),
      fold('Code', `<code>${link('[R9-12]')}</code>`),
      fold('Evidence', 'See above.'),
      fold('Agent prompt', fence('Fix it.', '', '````')),
    ].map(quoted),
    '<hr/>',
  );
const sticky = (bugs, ...parts) =>
  paragraphs(
    '<h3>Code Review by Qodo</h3>',
    `<code>🐞 Bugs (${bugs})</code>`,
    ...parts,
    `<!-- https://github.com/acme/shop/commit/${COMMIT} -->`,
  );
const stated = (title) => ({
  text: `**${title}**\n\n\`next\` is never "null".`,
  key: title.toLowerCase(),
  area: 'correctness',
});
const emptyGroup = '_Nice, no open findings for this group_';
const where = { path: 'src/pager.ts', startLine: 9, line: 12 };
const table = (...rows) =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('\n')}</table>`;
const suggestion = (title) =>
  `\n\n${fold(title, '___', '**Advance <code>next</code> on <br>each page.**', link(' [9-12]'), '- [ ] **Apply / Chat** <!-- /improve -->', fold('Suggestion importance[1-10]: 8', 'Why: it hangs.'))}`;
const suggested = (title) => ({
  text: `**${title}**\n\n**Advance \`next\` on each page.**`,
  key: title.toLowerCase(),
  ...where,
});
const focus =
  "<a href='https://github.com/acme/shop/pull/1/files#diff-0123abcdR9-R12'><strong>Possible Issue</strong></a>\n\nIt never ends.\n";
const focused = {
  text: '**Possible Issue**\n\nIt never ends.',
  severity: 'unknown',
  startLine: 9,
  line: 12,
};
const guide = (...cells) =>
  paragraphs('## PR Reviewer Guide 🔍', table(...cells.map((cell) => [cell])));

export default [
  inline(
    'a graded finding',
    paragraphs(
      image('Action required'),
      '1\\. Endless loop <code>🐞 Bug</code> <code>☼ Reliability</code>',
      prose,
      fold('<strong>Agent Prompt</strong>', 'Fix it.'),
    ),
    [{ ...stated('Endless loop'), severity: 'high' }],
  ),
  inline('a suggestion', '**Suggestion:** Advance the cursor.', [
    { text: 'Advance the cursor.', severity: 'unknown' },
  ]),
  comment(
    'a sticky, graded by the last badge above each entry',
    sticky(
      1,
      image('Action required'),
      entry('1.  Endless loop'),
      image('Grey Divider'),
      entry('2.  <s>Wrong total</s> <code>✓ Resolved</code>'),
      image('Informational'),
      entry('3.  <s>Long name</s> <code>✗ Dismissed</code>'),
    ),
    {
      commit: COMMIT,
      findings: [
        { ...stated('Endless loop'), severity: 'high', ...where },
        { ...stated('Wrong total'), severity: 'high', ...where, outcome: 'addressed' },
        { ...stated('Long name'), severity: 'low', ...where, outcome: 'disputed' },
      ],
    },
  ),
  comment('a clean sticky', sticky(0, '<h3>Great, no issues found!</h3>'), {
    kind: 'clean',
    commit: COMMIT,
  }),
  comment('a count without entries', sticky(2, 'Entries in a new shape.'), {
    kind: 'unparsed',
    commit: COMMIT,
  }),
  comment(
    'an earlier run below a clean one',
    paragraphs(
      sticky(0, '<h3>Great, no issues found!</h3>'),
      '<!-- FOLDED_SECTION_START -->',
      fold(
        'Results up to commit decade3',
        '<code>🐞 Bugs (1)</code>',
        image('Remediation recommended'),
        entry('1.  Endless loop'),
      ),
    ),
    {
      kind: 'clean',
      commit: COMMIT,
      history: [
        {
          kind: 'findings',
          commit: 'decade3',
          findings: [{ ...stated('Endless loop'), severity: 'medium', ...where }],
        },
      ],
    },
  ),
  comment(
    'a table of suggestions',
    paragraphs(
      '## PR Code Suggestions ✨',
      '<!-- c0ffee1 -->',
      table(
        ['Category', 'Suggestion', 'Impact'],
        ['Security', suggestion('End the loop'), 'High\n\n'],
        [suggestion('✅ <s>Check the size</s>'), 'Low'],
      ),
    ),
    {
      commit: 'c0ffee1',
      findings: [
        { ...suggested('End the loop'), severity: 'high', area: 'security' },
        { ...suggested('Check the size'), severity: 'low', area: 'security', outcome: 'addressed' },
      ],
    },
  ),
  comment(
    'no suggestions',
    '## PR Code Suggestions ✨\n\nNo code suggestions found for the PR.',
    'clean',
  ),
  comment(
    'a guide',
    guide(
      '🔒&nbsp;<strong>Security concerns</strong><br><br>\n\nThe token is logged.',
      `⚡&nbsp;<strong>Recommended focus areas for review</strong><br><br>\n\n${fold(focus)}\n`,
    ),
    [{ text: 'The token is logged.', severity: 'unknown', area: 'security' }, focused],
  ),
  comment(
    'a focus area without a fold',
    guide(`⚡&nbsp;<strong>Recommended focus areas for review</strong><br><br>\n\n${focus}`),
    [focused],
  ),
  comment(
    'a clean guide',
    guide(
      '🔒&nbsp;<strong>No security concerns identified</strong>',
      '⚡&nbsp;<strong>No major issues detected</strong>',
    ),
    'clean',
  ),
  comment(
    'compliance checks count if they fail and point at code',
    paragraphs(
      '## PR Compliance Guide 🔍',
      table(
        ['🟢', fold('Passed', link(' [1-2]'))],
        ['⚪', fold('No ticket provided')],
        ['🔴', fold('Logged token', 'It is printed.', link(' [9-12]'))],
      ),
    ),
    [
      {
        text: '**Logged token**\n\nIt is printed.',
        key: 'logged token',
        severity: 'unknown',
        ...where,
      },
    ],
  ),
  comment(
    'passed checks prove no review',
    paragraphs('## PR Compliance Guide 🔍', table(['🟢', fold('Passed')])),
    'summary',
  ),
  comment(
    'a walkthrough with numbered files',
    paragraphs('<h3>Review Summary by Qodo</h3>', fold('1. src/pager.ts <code>🐞 Bug fix</code>')),
    'summary',
  ),
  comment('paused', '### Qodo reviews are paused for this user.', 'skipped'),
  comment('a failure', 'Failed to generate code suggestions for PR', 'failed'),
  comment('an answer', '### Question:\nWhy?\n\n### Answer:\nBecause.', 'reply'),
  comment(
    'a review under a banner',
    paragraphs(
      '**You are nearing your monthly quota.**',
      guide(`<strong>Key issues to review</strong>\n\n${focus}`),
    ),
    [focused],
  ),
  comment(
    'a pointer to the sticky',
    '[Code review](https://example.com) by qodo was updated up to the latest commit',
    'noise',
  ),
  comment(
    'findings that have left their groups',
    sticky(
      0,
      fold(
        'Resolved findings',
        fold(
          '1. <s>Endless loop</s> <code>✓ Resolved</code> <code>☼ Reliability</code> <code>Medium</code>',
          '<p><b>Resolving commit:</b> <code>c0ffee1</code></p>',
          quoted(fold('Resolution reason', 'It now ends.')),
          '<!-- qodo-finding-reference\n<code>↗ src/pager.ts[R9-12]</code>\n-->',
          quoted(fold('Description', prose)),
        ),
        fold(
          '2. <s>Lost page</s> <code>⊘ Outdated</code> <code>☼ Reliability</code> <code>Low</code>',
          quoted(fold('Description', prose)),
          '[Dismiss ↗](https://example.com) | [View ↗](https://example.com)',
        ),
      ),
    ),
    {
      commit: COMMIT,
      findings: [
        { ...stated('Endless loop'), ...where, severity: 'medium', outcome: 'addressed' },
        { ...stated('Lost page'), severity: 'low' },
      ],
    },
  ),
  comment('empty groups', sticky(0, image('Action required'), emptyGroup), {
    kind: 'clean',
    commit: COMMIT,
  }),
  comment(
    'an empty group beside one that cannot be read',
    sticky(0, emptyGroup, fold('View low (1)', 'It never ends.')),
    { kind: 'unparsed', commit: COMMIT },
  ),
  comment(
    'findings left out for length',
    sticky(1, '<!-- qodo-summary-omitted-findings -->', entry('1. Endless loop')),
    {
      commit: COMMIT,
      incomplete: true,
      findings: [{ ...stated('Endless loop'), ...where, severity: 'unknown' }],
    },
  ),
  comment(
    'focus areas with code, without it, and without a link',
    guide(
      paragraphs(
        '<strong>Recommended focus areas for review</strong><br><br>',
        `<details><summary>${focus}</summary></details>`,
        focus.replace('\n\n', '<br>'),
        '<strong>Naming</strong><br>It is unclear.',
      ),
    ),
    [focused, focused, { text: '**Naming**\n\nIt is unclear.', severity: 'unknown' }],
  ),
  comment('busy', '<h3>Qodo is busy working</h3>', 'noise'),
];
