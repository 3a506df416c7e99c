import { expect } from 'vitest';
import {
  comment,
  fence,
  fold,
  inline,
  lines,
  paragraphs,
  reply,
  review,
  SUMMARY,
} from '../sample.js';

const overview = '## Pull request overview\n\nAdds paging, and a quota limit for each shop.';
const headline = (count) =>
  `Copilot reviewed 2 out of 2 changed files in this pull request and generated ${count}.`;
const footer =
  '---\n\n💡 <a href="/acme/shop/new/main">Add Copilot custom instructions</a> for more.';
const suppressed = lines(
  '**src/pager.ts:41**',
  '* The last page is dropped.',
  fence('**not/a/place.ts:1**\n</details>'),
  '**src/pager.ts:50**',
  '* [nitpick] Name this constant.',
  '**docs/paging.md:3**',
  '* The default is out of date.',
);
const suppressedFindings = [
  {
    text: `The last page is dropped.\n${fence('**not/a/place.ts:1**\n</details>')}`,
    severity: 'unknown',
    path: 'src/pager.ts',
    line: 41,
  },
  { text: 'Name this constant.', severity: 'low', path: 'src/pager.ts', line: 50 },
  { text: 'The default is out of date.', severity: 'unknown', path: 'docs/paging.md', line: 3 },
];
const badge = (level) =>
  `<picture><img src="https://example.com/s.svg" alt="${level} severity"></picture>`;
const graded = (...parts) =>
  paragraphs('<!-- ccr-overview-v2 -->', '### 🔵 Needs a closer look', ...parts);
const approving = (...parts) =>
  paragraphs('<!-- ccr-overview-v2 -->', '### 🟢 Approval recommended', 'It is sound.', ...parts);
const point = '`nextPage` never ends on an empty list.';
const generated = (count) => fold('Review details', `- **Comments generated:** ${count}`);
const files = (title, cell) =>
  fold(
    'What changed in this PR',
    lines(
      `| File | Summary | ${title} |`,
      '|---|---|---|',
      `| \`src/pager.ts\` | Adds paging. | ${cell} |`,
      '| `README.md` | Describes it. | None |',
      '| `CHANGES.md` | Lists it. | |',
    ),
  );
const thread = (id, level, note = '') =>
  `- ${badge(level)} [Stop the loop](#discussion_r${id})${note}`;

export default [
  inline('prose, however alarming, has no grade', 'Critical: List<String> is unchecked.', [
    { text: 'Critical: List<String> is unchecked.', severity: 'unknown' },
  ]),
  inline('a nitpick', '[nitpick] Name this constant.', [
    { text: 'Name this constant.', severity: 'low' },
  ]),
  inline('only a suggestion', fence('let page = 1;', 'suggestion'), [
    { text: fence('let page = 1;', 'suggestion'), severity: 'unknown' },
  ]),
  review(
    'no comments, though the change is about a quota',
    paragraphs(overview, headline('no comments'), footer),
    'clean',
  ),
  review('a count of inline comments', paragraphs(overview, headline('2 comments')), SUMMARY),
  review('an overview without a count', overview, SUMMARY),
  review(
    'three suppressed comments under "no new comments"',
    paragraphs(
      headline('no new comments'),
      fold('Comments suppressed due to low confidence (3)', suppressed),
      footer,
    ),
    suppressedFindings,
  ),
  review(
    'suppressed comments among the review details',
    graded(
      fold(
        'Review details',
        '### Suppressed comments (3)',
        suppressed,
        '- **Files reviewed:** 2/2\n- **Comments generated:** 0 new',
      ),
    ),
    suppressedFindings,
  ),
  review('review details with nothing in them', approving(generated('0 new')), 'clean'),
  review(
    'suppressed comments in a new shape',
    paragraphs(
      headline('no comments'),
      fold('Suppressed comments (1)', 'The last page is dropped.'),
    ),
    'unparsed',
  ),
  review('fewer suppressed comments than it counts', fold('Suppressed comments (4)', suppressed), {
    findings: suppressedFindings,
    incomplete: true,
  }),
  review('no findings', approving('**Review effort:** Balanced\n**Findings:** None'), 'clean'),
  review(
    'open threads, which it grades',
    graded(
      '**Findings:** 2',
      fold(
        '<strong>Open (2)</strong>',
        lines(thread(5000000001, 'High', ' · New'), thread(7, 'Low')),
      ),
    ),
    { ...SUMMARY, threadSeverities: { 5000000001: 'high', 7: 'low' } },
  ),
  review('only threads of earlier reviews', graded(fold('1 open finding', thread(7, 'Medium'))), {
    kind: 'summary',
    stateIfAlone: 'clean',
    threadSeverities: { 7: 'medium' },
  }),
  review(
    'a finding missed before, under "0 open findings"',
    graded(
      '**0 open findings**',
      fold(
        '<strong>Previously missed (1)</strong>',
        fold(`${badge('Medium')} Stop the loop`, '`src/\u200bpager.ts:9`', 'It never ends.'),
      ),
    ),
    [
      {
        text: '**Stop the loop**\n\nIt never ends.',
        severity: 'medium',
        path: 'src/pager.ts',
        line: 9,
        key: 'stop the loop',
      },
    ],
  ),
  review('no files', "Copilot wasn't able to review any files in this pull request.", 'skipped'),
  review('none of the files', headline('no comments').replace('2 out', '0 out'), 'skipped'),
  review(
    'a spent quota',
    'Copilot was unable to review this pull request because the user has reached their quota limit.',
    'skipped',
  ),
  review(
    'an error',
    'Copilot encountered an error and was unable to review this pull request.',
    'failed',
  ),
  comment('the coding agent', `@reviewer-a Done. ${headline('no comments')}`, 'reply', {
    login: 'copilot',
  }),
  reply('the coding agent in a thread', 'Fixed in commit 1a2b3c4. The loop now ends.', 'addressed'),
  review(
    'the wording of 2024',
    paragraphs(
      headline('no suggestions'),
      fold('Comments skipped due to low confidence (3)', suppressed),
    ),
    suppressedFindings,
  ),
  review(
    'suppressed comments that quote half a fence or name a tag',
    paragraphs(
      'Copilot reviewed 3 out of 3 changed files in this pull request and generated no comments.',
      fold(
        'Suppressed comments (4)',
        '**page.html:4**\n* Close the <details> tag.',
        '**docs/notes.md**\n* It is out of date.',
        `**README.md:7**\n* Name the language.\n${fence('```')}`,
        '**src/pager.ts:9**\n* It never ends.',
      ),
    ),
    [
      {
        text: expect.stringContaining('Close the'),
        severity: 'unknown',
        path: 'page.html',
        line: 4,
      },
      { text: 'It is out of date.', severity: 'unknown', path: 'docs/notes.md' },
      {
        text: expect.stringContaining('Name the language.'),
        severity: 'unknown',
        path: 'README.md',
        line: 7,
      },
      {
        text: expect.stringContaining('It never ends.'),
        severity: 'unknown',
        path: 'src/pager.ts',
        line: 9,
      },
    ],
  ),
  review(
    'an overview under a banner',
    paragraphs('> [!NOTE]\n> Copilot was unable to run all its tools.', '## Pull request overview'),
    SUMMARY,
  ),
  review('a quota in other words', 'The requester has reached their quota limit.', 'skipped'),
  review(
    'a notice under the heading',
    "## Pull request overview\n\nCopilot wasn't able to review any files in this pull request.",
    'skipped',
  ),
  review(
    'a count in a fold',
    paragraphs(
      '## Pull request overview',
      fold(
        'Reviewed changes',
        'Copilot reviewed 2 out of 2 changed files in this pull request and generated no comments.',
      ),
    ),
    'clean',
  ),
  review(
    'a point that is only under the verdict',
    paragraphs('### 🟡 Changes recommended', 'The last page is dropped.', generated(0)),
    [{ text: 'The last page is dropped.', severity: 'unknown' }],
  ),
  review('a call for a closer look that names code', graded(point, '**Findings:** None'), [
    { text: point, severity: 'unknown' },
  ]),
  review('a vague call for a closer look', graded('It is risky.', generated(0)), 'unparsed'),
  review('a verdict without a reason', graded('**Findings:** None'), 'unparsed'),
  review('a verdict of a new kind', paragraphs('### 🟠 Hold on', generated(0)), 'unparsed'),
  review('a verdict that retells its threads', graded(point, '**Findings:** 1'), SUMMARY, {
    threadCount: 1,
  }),
  review(
    'a finding in the table of files',
    graded('It has a flaw.', '**Findings:** None', files('Findings', 'With `a || b` it loops.')),
    [{ text: 'With `a || b` it loops.', severity: 'unknown', path: 'src/pager.ts' }],
  ),
  review(
    'a table of files without findings',
    approving('**Findings:** None', files('Description', 'A high page limit.')),
    'clean',
  ),
  review('an empty list', paragraphs('<!-- ccr-overview-v2 -->', fold('No open issues')), 'clean'),
];
