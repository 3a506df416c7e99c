import {
  COMMIT,
  comment,
  fold,
  inline,
  paragraphs,
  permalink,
  review,
  SILENT,
  SUMMARY,
} from '../sample.js';

const button =
  '<a href="https://cursor.com/open?data=eyJhbGciOiJSUzI1NiJ9"><picture><img alt="Fix in Cursor" src="https://cursor.com/fix.svg"></picture></a>';
const finding = (label) =>
  paragraphs(
    '### Loop never ends',
    label,
    '<!-- DESCRIPTION START -->\nThe cursor is not advanced.\n<!-- DESCRIPTION END -->',
    '<!-- BUGBOT_BUG_ID: ref1_0001 -->',
    '<!-- LOCATIONS START\nsrc/pager.ts#L9-L12\nLOCATIONS END -->',
    fold('Additional Locations (1)', '- `src/list.ts#L3`'),
    button,
  );
const loop = { text: '**Loop never ends**\n\nThe cursor is not advanced.', key: 'loop never ends' };
const bug = (title, text, place) =>
  fold(
    `<h3>Bug: ${title}</h3>`,
    text,
    '<p></p>',
    fold(`<code>${place}</code>`, permalink(place)),
    '<a href="https://cursor.com/open?data=abc">Fix in Cursor</a>',
  );
const trial = '**Bugbot free trial expires on May 1, 2025**\nLearn more in the dashboard.';

export default [
  inline('a graded finding', finding('**High Severity**'), [{ ...loop, severity: 'high' }]),
  inline('a grade in a comment', finding('<!-- **Medium Severity** -->'), [
    { ...loop, severity: 'medium' },
  ]),
  inline('a category after the grade', finding('**Low Severity** · Performance Issue'), [
    { ...loop, severity: 'low', area: 'performance' },
  ]),
  inline('no grade', finding('').replace('### ', '### Bug: '), [{ ...loop, severity: 'unknown' }]),
  review(
    'findings in the body alone',
    paragraphs(
      bug('Loop never ends', 'The cursor is not advanced.', 'src/pager.ts#L9-L12'),
      '---',
      bug('Wrong total', 'It is off by one.', 'src/list.ts#L3-L3'),
      '---',
      '_Was this report helpful? Give feedback by reacting with 👍 or 👎_',
    ),
    {
      commit: COMMIT,
      findings: [
        { ...loop, severity: 'unknown', path: 'src/pager.ts', startLine: 9, line: 12 },
        {
          text: '**Wrong total**\n\nIt is off by one.',
          key: 'wrong total',
          severity: 'unknown',
          path: 'src/list.ts',
          line: 3,
        },
      ],
    },
  ),
  review(
    'a count',
    'Cursor Bugbot has reviewed your changes and found 2 potential issues.',
    SUMMARY,
  ),
  review(
    'no bugs, above a trial notice',
    paragraphs('### ✅ BugBot reviewed your changes and found no bugs!', '---', trial),
    'clean',
  ),
  review(
    'no new issues',
    paragraphs(
      '<!-- BUGBOT_REVIEW -->\n✅ Bugbot reviewed your changes and found no new issues!',
      `<sup>Reviewed by Cursor Bugbot for commit ${COMMIT}.</sup>`,
    ),
    { kind: 'clean', commit: COMMIT },
  ),
  review('a trial notice alone', trial, 'noise'),
  comment('it could not run', "<h3>🚨 BugBot couldn't run</h3>\n\nTry again later.", 'skipped'),
  comment('too large', 'This PR is too large for Bugbot to review.', 'skipped'),
  comment('an advert', 'Cursor Agent can help with this pull request.', 'noise'),
  comment('the coding agent', 'I moved the check and pushed it.', 'reply'),
  comment('a new notice', 'Bugbot is resting.', 'unparsed'),
  review(
    'a note on billing',
    fold('This PR is being reviewed by Cursor Bugbot', 'Your team is on the free tier.'),
    'noise',
  ),
  comment(
    'no free reviews left',
    'You have run out of free Bugbot PR reviews for this billing cycle.',
    'skipped',
  ),
  review(
    'a run whose count was overwritten',
    '<!-- BUGBOT_REVIEW -->\n<!-- BUGBOT_REVIEW_STALE -->\nStale.',
    SILENT,
  ),
  review(
    "another of Cursor's agents",
    '<!-- CURSOR_AUTOMATION_ID: 1 -->\nApproved: low risk.',
    'noise',
  ),
];
