import { describe, expect, it } from 'vitest';
import { machineGuesser, machineLogins, writingOn } from '../../src/classify/classify-pull.js';
import { classified } from '../support/classified.js';
import { at, comment, inline, review } from '../support/pull-files.js';
import { pullRecord } from '../support/records.js';
import { buildTable, signedTable } from '../support/robots.js';

const REMARKS = [
  'The cursor stays open after an error.',
  'Nothing covers the empty list here.',
  'That name hides what the function does.',
  'Two workers can take the same row.',
  'A negative size slips through the guard.',
  'The retry never gives up on a timeout.',
];
const INSTANT = at(0).replace(':00Z', ':05Z');
const runLine = (n) => `Build #${n} failed after 3m, log at https://ci.example.com/${n}`;
const remark = (n) => REMARKS[n % REMARKS.length];

/** What `mira` wrote on some PRs, from a function that gives a comment or the lists of each. */
function writingOver(count, make) {
  return Array.from({ length: count }, (_, index) => {
    const made = make(index + 1);
    const parts = typeof made === 'string' ? { issue_comments: [comment('mira', made)] } : made;
    return writingOn(pullRecord({ number: index + 1, ...parts }));
  });
}
const isMachine = (count, make) => machineLogins(writingOver(count, make).flat()).has('mira');

describe('an ordinary account that posts once on each PR', () => {
  it.each([
    ['build tables', 3, buildTable],
    ['build tables with CRLF', 3, (n) => buildTable(n).replaceAll('\n', '\r\n')],
    ['one report that says it is automatic', 1, signedTable],
    [
      'a line on a build',
      5,
      (n) => `Build #${n} ${n % 2 ? 'failed' : 'passed'}: https://ci.example.com/${n}`,
    ],
    ['a line with a request', 5, (n) => `Build ${n} failed on abc123${n}. Please fix the tests.`],
    ['a link to a preview', 5, (n) => `Preview is ready at https://pr-${n}.example.com`],
    [
      'coverage',
      3,
      (n) => `Coverage decreased by 0.${n}% to 8${n}.1% at abc123${n}.\n\nAdd tests for \`f${n}\`.`,
    ],
    [
      'a tagged note',
      3,
      () => '<!-- conflict-note -->\nThis branch has conflicts and must be rebased.',
    ],
    [
      'a table in another language',
      3,
      (n) => `构建结果\n\n| 步骤 | 时间 |\n|---|---|\n| 编译 | ${n}s |\n| 测试 | 4s |`,
    ],
    ['a result alone', 10, (n) => `Merged build finished. Test ${n % 2 ? 'FAILed' : 'PASSed'}.`],
    ['the names of failed tests', 3, (n) => `${runLine(n)}\n\nFailed tests:\n- ${remark(n)}`],
    ['a quoted log', 3, (n) => `${runLine(n)}\n\n> error: ${remark(n)}`],
    ['a checklist of jobs', 3, (n) => `${runLine(n)}\n\n- [x] lint\n- [ ] unit tests`],
    ['a polite line', 5, (n) => `Thanks for your pull request! ${runLine(n)}`],
    [
      'a line in the first person',
      5,
      (n) => `I tested abc123${n}. See https://ci.example.com/${n}`,
    ],
    [
      'a table in HTML',
      3,
      (n) => `<table><tr><th>Stage</th><td>${n} failed</td><td>4 warnings</td></table>`,
    ],
    [
      'a table of ticks',
      3,
      (n) => `| Job | OK |\n|-|-|\n| Lint | ✅ |\n\nhttps://ci.example.com/${n}`,
    ],
    ['a footer', 1, () => 'The bundle grew.\n\n_Automatically posted by the size job._'],
    [
      'tables that approve or refuse',
      3,
      (n) => ({
        reviews: [
          review('mira', buildTable(n), { state: n % 2 ? 'CHANGES_REQUESTED' : 'APPROVED' }),
        ],
      }),
    ],
    [
      "a report beside its linters' threads",
      1,
      (n) => ({
        issue_comments: [comment('mira', signedTable(n))],
        review_comments: ['checkstyle:', '![MAJOR](https://example.com/m.png)'].map((tool, index) =>
          inline('mira', `${tool} ${remark(index)}`),
        ),
      }),
    ],
    [
      'a greeting within seconds',
      5,
      () => ({
        issue_comments: [
          comment('mira', 'Can an admin verify this patch?', { created_at: INSTANT }),
        ],
      }),
    ],
    [
      'reports beside stock notes and lint',
      4,
      (n) => ({
        issue_comments: [comment('mira', 'Starting now.'), comment('mira', buildTable(n))],
        review_comments: [inline('mira', `whitespace:${remark(n).toLowerCase()}`)],
      }),
    ],
  ])('is a machine by %s', (_name, count, make) => {
    expect(isMachine(count, make)).toBe(true);
  });

  it.each([
    ['LGTM', () => 'LGTM'],
    ['LGTM with figures', (n) => `LGTM, tested abc123${n} on 3 machines, build ${n}.`],
    ['one request', () => 'Please add a changelog entry and a test for this change.'],
    ['one request with a link', (n) => `Please fix the failing tests: https://ci.example.com/${n}`],
    ['a terse request with a number', (n) => `Missing test for line ${n}.`],
    ['a terse complaint', (n) => `Coverage drops to 8${n}%. Needs tests.`],
    [
      'one finding with figures',
      (n) => `Job ${n} never stops after 3 failures, so a run takes 60 s.`,
    ],
    ['news with figures', (n) => `Tested on macOS 14.${n}, build ${n}4, 3 runs.`],
    ['a word to the author', (n) => `@pr-author build ${n} failed`],
    ['a result alone, a few times', () => 'CI failed.'],
    [
      'short remarks under a tag',
      (n) => `<!-- review -->\n## Review\nFix ${remark(n).split(' ')[1]}.`,
    ],
    ['a remark on generated code', () => 'This comment is auto-generated. Change the template.'],
    ['a command', (n) => `/azp run tests-${n}`],
    [
      'a ticked checklist',
      (n) => `## Review\n- [x] Tests pass (${n} runs)\n- [ ] Docs\n- [x] Build 4${n}`,
    ],
    [
      'a checklist in a table',
      (n) => `| Check | OK |\n|---|---|\n| Tests | ${n % 2 ? '✅' : '❌'} |\n| Docs | ✅ |`,
    ],
    [
      'a form with remarks',
      (n) => `Tests: ${n} passed\nCoverage: 8${n}%\nBuild: 12\n\n${remark(n)}`,
    ],
    [
      'a table with remarks in it',
      (n) => `| Check | Result |\n|---|---|\n| Tests | ${n} of 9 |\n| Design | ${remark(n)} |`,
    ],
    ['benchmarks with remarks', (n) => `${remark(n)}\n\n${buildTable(n)}`],
    ['tables among remarks', (n) => (n % 3 ? buildTable(n) : remark(n / 3))],
    [
      'tables among approvals',
      (n) => (n % 3 ? buildTable(n) : { reviews: [review('mira', '', { state: 'APPROVED' })] }),
    ],
    [
      "a stacking tool's notes",
      (n) => `Stack:\n- #${n}\n\nThis comment was auto-generated by Graphite.`,
    ],
    [
      'one remark on a line, with figures',
      (n) => ({ review_comments: [inline('mira', `The test for step ${n} is missing.`)] }),
    ],
    [
      'one review, timed within seconds',
      () => ({
        reviews: [review('mira', remark(0), { submitted_at: INSTANT })],
        review_comments: [inline('mira', remark(1), { created_at: INSTANT })],
      }),
    ],
    [
      'one comment on PRs whose every time is that of a migration',
      () => ({
        reviews: [review('omar', remark(0), { submitted_at: INSTANT })],
        issue_comments: [comment('mira', remark(1), { created_at: INSTANT })],
      }),
    ],
  ])('is a person despite %s', (_name, make) => {
    expect(isMachine(6, make)).toBe(false);
  });

  it('is a person who pastes or quotes one report', () => {
    expect(
      isMachine(1, (n) => `These failures come from the new pager.\n\n${signedTable(n)}`),
    ).toBe(false);
    expect(isMachine(1, (n) => signedTable(n).replace(/^/gm, '> '))).toBe(false);
    expect(isMachine(2, buildTable)).toBe(false);
  });

  it('is guessed from its second PR on', () => {
    const guess = machineGuesser();
    expect(writingOver(3, buildTable).map((one) => guess(one).has('mira'))).toEqual([
      false,
      true,
      true,
    ]);
  });
});

describe('a machine on one PR', () => {
  const parts = { issue_comments: [1, 2, 3].map((n) => comment('Shop-QA', buildTable(n))) };
  const classesOf = ({ items }) => items.map((item) => item.class);

  it('is left out and named', () => {
    const pull = classified(parts);
    expect(classesOf(pull)).toEqual(Array(3).fill('bot_noise'));
    expect(pull.notices).toMatchObject([{ type: 'machine-account', subject: 'Shop-QA' }]);
  });

  it.each([{ humanLogins: ['shop-qa'] }, { machines: new Set() }])(
    'is a person with %j',
    (settings) => {
      const pull = classified(parts, settings);
      expect(classesOf(pull)).toEqual(Array(3).fill('human_comment'));
      expect(pull.notices).toEqual([]);
    },
  );

  it("has only its signed reports left out where it shares a person's account", () => {
    const bodies = [signedTable(1), remark(1), `${remark(2)}\n\n${signedTable(2)}`];
    const pull = classified({ issue_comments: bodies.map((body) => comment('mira', body)) });
    expect(classesOf(pull)).toEqual(['bot_noise', 'human_comment', 'human_comment']);
  });

  it('is not named once it is in ignoreLogins', () => {
    expect(classified(parts, { ignoreLogins: ['shop-qa'] }).notices).toEqual([]);
  });
});
