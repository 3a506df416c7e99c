import { comment, fold, inline, lines, paragraphs } from '../sample.js';

const status = (count, advice) =>
  paragraphs(
    '<!-- kilo-review -->\n## Code Review Summary',
    `**Status:** ${count} Found | **Recommendation:** ${advice}`,
  );
const table = (...rows) => lines('| File | Line | Issue |', '|------|------|-------|', ...rows);
const observations = (...rows) => fold('<b>Other Observations (not in diff)</b>', table(...rows));
const files = fold('<b>Files Reviewed (1 file)</b>', '- `src/pager.ts` - 0 issues');
const row = '| `src/pager.ts` | 41 | It never ends |';
const details = paragraphs(
  '### Overview\n| Severity | Count |\n|---|---|\n| CRITICAL | 0 |\n| WARNING | 1 |',
  fold('<b>Issue Details (click to expand)</b>', `#### WARNING\n${table(row)}`),
);
const loop = { text: 'It never ends', key: 'it never ends' };
const placed = { ...loop, path: 'src/pager.ts', line: 41 };
const listed = { ...placed, severity: 'medium', listsThread: true };
const passed = status('No Issues', 'Merge');

export default [
  inline('a graded finding', '**WARNING:** It never ends', [{ ...loop, severity: 'medium' }]),
  comment('a clean summary', paragraphs(passed, files), { kind: 'clean', history: [] }),
  comment('a filler row', paragraphs(passed, observations('| N/A | N/A | None |'), files), {
    kind: 'clean',
    history: [],
  }),
  comment('an observation under a clean status', paragraphs(passed, observations(row), files), {
    findings: [{ ...placed, severity: 'unknown' }],
    history: [],
  }),
  comment('a graded table', paragraphs(status('1 Issue', 'Address before merge'), details), {
    findings: [listed],
    history: [],
  }),
  comment('a count without a table', status('2 Issues', 'Merge'), {
    kind: 'unparsed',
    history: [],
  }),
  comment(
    'an earlier run',
    paragraphs(
      passed,
      fold(
        '<b>Previous Review Summary</b>',
        '### Previous review (commit decade3)',
        '**Status:** 1 Issue Found | **Recommendation:** Address before merge',
        details,
      ),
    ),
    { kind: 'clean', history: [{ kind: 'findings', commit: 'decade3', findings: [listed] }] },
  ),
];
