import {
  COMMIT,
  comment,
  fence,
  fold,
  inline,
  OTHER_COMMIT,
  paragraphs,
  quoted,
  reply,
  review,
  SILENT,
  SUMMARY,
} from '../sample.js';

const nested = (title, ...parts) =>
  paragraphs(
    `<details>\n<summary>${title}</summary><blockquote>`,
    ...parts,
    '</blockquote></details>',
  );
const prompt = fold(
  '🤖 Prompt for AI Agents',
  fence('Rewrite the pager.\n---\n_⚠️ Potential issue_'),
);
const range = (commit) =>
  fold(
    '📥 Commits',
    `Reviewing files that changed from the base of the PR and between ${'0'.repeat(40)} and ${commit}.`,
  );
const praise = nested('🔇 Additional comments (1)', nested('src/pager.ts (1)', '`1-2`: **LGTM!**'));
const details = fold('📜 Review details', range(COMMIT), praise);
const count = (number) => `**Actionable comments posted: ${number}**`;
const marker = (state) => `<!-- This is an auto-generated comment: ${state} by coderabbit.ai -->`;
const notice = (state, ...parts) =>
  paragraphs(
    marker(state),
    quoted(paragraphs('[!WARNING]', ...parts)),
    `<!-- end of auto-generated comment: ${state} by coderabbit.ai -->`,
  );
const sticky = (...parts) =>
  paragraphs(
    marker('summarize'),
    ...parts,
    '<!-- walkthrough_start -->',
    '## Walkthrough',
    'Adds paging.',
    '<!-- walkthrough_end -->',
  );
const nothingFound = paragraphs(
  'No actionable comments were generated in the recent review. 🎉',
  fold('ℹ️ Recent review info', range(COMMIT)),
);
const risk = (level, kind = 'reviewed') =>
  fold(
    `<strong>Merge Risk:</strong> <strong>${level}</strong> · up to <code>c0ffe</code>`,
    `<!-- final_review_risk_coverage:${JSON.stringify({ coveredCommitId: COMMIT, kind })} -->`,
    'A sentence on the risk.',
  );
const icon = '<picture><img src="https://example.com/amber.svg" alt=""></picture>';
const loop = { text: '**Stop the loop.**\n\nIt never ends.', key: 'stop the loop' };
const size = { text: '**Name the size.**', key: 'name the size' };
const path = 'src/pager.ts';
const fenceInDiff = `Name the language.\n\n${fence('-```\n+```sh\n ls\n ```', 'diff')}`;

export default [
  inline(
    'a graded finding without its prompt, suggestion and state',
    paragraphs(
      '_⚠️ Potential issue_ | _🔴 Critical_ | _⚡ Quick win_',
      loop.text,
      '<!-- suggestion_start -->',
      fold('📝 Committable suggestion', fence('break;', 'suggestion')),
      '<!-- suggestion_end -->',
      fold('🧰 Tools', 'A linter agrees.'),
      prompt,
      '<!-- This is an auto-generated comment by CodeRabbit -->',
    ),
    [{ ...loop, severity: 'critical' }],
  ),
  inline(
    'two findings under shortcodes, both addressed',
    paragraphs(
      '_:warning: Potential issue_',
      loop.text,
      prompt,
      '---',
      '_🧹 Nitpick (assertive)_',
      size.text,
      '✅ Addressed in commits 1a2b3c4 to 5d6e7f8',
    ),
    [
      { ...loop, severity: 'unknown', outcome: 'addressed' },
      { ...size, severity: 'low', outcome: 'addressed' },
    ],
  ),
  inline(
    'an analysis with rules and bold text of its own',
    paragraphs(
      '_💡 Verification agent_',
      fold('🧩 Analysis chain', '**Check it**', '---', '_⚠️ Potential issue_'),
      loop.text,
    ),
    [{ ...loop, severity: 'unknown' }],
  ),
  inline(
    'two types above one finding',
    paragraphs('_🛠️ Refactor suggestion_', '_⚠️ Potential issue_', loop.text),
    [{ ...loop, severity: 'unknown' }],
  ),
  inline(
    'bold cells, the grade first',
    paragraphs(
      '<!-- coderabbit-ai-generated:v1 -->',
      `**${icon} Major** · **Security & Privacy** · **Heavy lift**`,
      loop.text,
    ),
    [{ ...loop, severity: 'high', area: 'security' }],
  ),
  inline(
    'a finding that bears the mark of a reply',
    paragraphs(
      '_🎯 Functional Correctness_ | _🟡 Minor_',
      loop.text,
      '<!-- This is an auto-generated reply by CodeRabbit -->',
      '✅ Confirmed as addressed by @pr-author',
    ),
    [{ ...loop, severity: 'medium', area: 'correctness', outcome: 'addressed' }],
  ),
  inline('a title is no grade', '**Critical: the loop never ends**', [
    {
      text: '**Critical: the loop never ends**',
      severity: 'unknown',
      key: 'critical the loop never ends',
    },
  ]),
  review(
    'two nitpicks under a count of 0',
    paragraphs(
      count(0),
      nested(
        '🧹 Nitpick comments (2)',
        nested(`${path} (2)`, `\`40-42\`: ${loop.text}`, prompt, '---', `\`7-7\`: ${size.text}`),
      ),
      details,
    ),
    {
      commit: COMMIT,
      findings: [
        { ...loop, severity: 'low', path, startLine: 40, line: 42 },
        { ...size, severity: 'low', path, line: 7 },
      ],
    },
  ),
  review(
    'a quoted section, duplicates and overflow, without a count',
    paragraphs(
      quoted(
        nested(
          '⚠️ Outside diff range comments (1)',
          nested(`${path} (1)`, '`9-9`: _⚠️ Potential issue_ | _🟠 Major_', loop.text, prompt),
        ),
      ),
      nested(
        '♻️ Duplicate comments (1)',
        nested(`${path} (1)`, `Line range hint \`7-7\`: ${size.text}`),
      ),
      nested('🟡 Minor comments (1)', nested(`${path}-3-3 (1)`, `\`3-3\`: ${size.text}`)),
    ),
    [
      { ...loop, severity: 'high', path, line: 9 },
      { ...size, severity: 'unknown', path, line: 7, raisedBefore: true },
      { ...size, severity: 'medium', path, line: 3 },
    ],
  ),
  review(
    'a fold for each finding, under a bold line',
    quoted(
      paragraphs(
        '**⚠️ Outside diff range comments (1)**',
        nested(
          `<strong>${icon} Minor</strong> · Stop the loop. · <code>pager.ts:9</code>`,
          '<dl>\n<dd>\n<br>',
          `\`${path}:9\`\n**${icon} Minor** · **Quick win**`,
          loop.text,
          '</dd>\n</dl>',
        ),
      ),
    ),
    [{ ...loop, severity: 'medium', path, line: 9 }],
  ),
  review('a count of 0 and only praise', paragraphs(count(0), details), {
    kind: 'clean',
    commit: COMMIT,
  }),
  review('a count of inline comments', paragraphs(count(3), details), {
    ...SUMMARY,
    commit: COMMIT,
  }),
  review(
    'an empty section under a count of 0',
    paragraphs(count(0), nested('🧹 Nitpick comments (2)')),
    'unparsed',
  ),
  review(
    'a new section under a count of 0',
    paragraphs(count(0), nested('📐 Design comments (1)', loop.text)),
    'unparsed',
  ),
  review('the rest of a long review', '**Review continued from previous batch...**', 'summary'),
  comment('a walkthrough proves no run', sticky(), 'summary'),
  comment('a clean run in the sticky', sticky(nothingFound), { kind: 'clean', commit: COMMIT }),
  comment(
    'a run that left only its details',
    sticky(fold('📜 Recent review details', range(COMMIT), praise)),
    {
      kind: 'summary',
      stateIfAlone: 'clean',
      commit: COMMIT,
    },
  ),
  comment('a skipped review', sticky(notice('skip review', '## Review skipped')), 'skipped'),
  comment('paused reviews', sticky(notice('review paused', '## Reviews paused')), 'skipped'),
  comment(
    'a rate limit names a commit that was not read',
    sticky(notice('rate limited', range(OTHER_COMMIT))),
    'skipped',
  ),
  comment(
    'a rate limit on top of a clean run',
    sticky(notice('rate limited', range(OTHER_COMMIT)), nothingFound),
    {
      kind: 'skipped',
      history: [{ kind: 'clean', findings: [], commit: COMMIT }],
    },
  ),
  comment(
    'a failure outranks the walkthrough',
    sticky(notice('failure', '## Review failed'), fold('📜 Recent review details', range(COMMIT))),
    'failed',
  ),
  comment(
    'a linter that fails is no failed review',
    sticky(notice('all tool run failures', 'eslint broke')),
    'summary',
  ),
  comment(
    'a review in progress',
    sticky(notice('review in progress', range(OTHER_COMMIT))),
    'summary',
  ),
  comment(
    'a receipt',
    paragraphs(
      '<!-- This is an auto-generated reply by CodeRabbit -->',
      fold('✅ Actions performed', 'Review triggered.'),
    ),
    'reply',
  ),
  comment(
    'the rate limit of chat',
    paragraphs('<!-- This is an auto-generated reply by CodeRabbit -->', '### Rate Limit Exceeded'),
    'reply',
  ),
  reply(
    'satisfied',
    '@pr-author Thanks for the fix.\n\n<!-- <review_comment_addressed> -->',
    'addressed',
  ),
  reply(
    'a retraction',
    paragraphs(
      '@pr-author Thank you for the clarification! That makes sense.',
      fold('✏️ Learnings added', 'A note.'),
      '<!-- <review_comment_addressed> -->',
    ),
    'withdrawn',
  ),
  reply(
    'a point upheld',
    "@pr-author Thanks for the explanation, you're right about the cache. However, the loop never ends.",
  ),
  comment('a receipt without its mark', fold('Actions performed', 'Review triggered.'), 'reply'),
  comment(
    'the rate limit of chat, without its mark',
    '### Rate Limit Exceeded\n\nYou have exceeded the limit for the number of chat messages per hour.',
    'reply',
  ),
  ...[(text) => text, quoted].map((placed, index) =>
    review(
      `a diff of Markdown, with a fence in it, above another finding${index ? ', quoted' : ''}`,
      placed(
        fold(
          'Outside diff range, codebase verification and nitpick comments (2)',
          fold('README.md (2)', `\`3-3\`: ${fenceInDiff}`, '---', '`9-9`: Fix the link.'),
        ),
      ),
      [
        { text: fenceInDiff, severity: 'unknown', path: 'README.md', line: 3 },
        { text: 'Fix the link.', severity: 'unknown', path: 'README.md', line: 9 },
      ],
    ),
  ),
  comment('a limit without its marker', '> [!WARNING]\n> ## Review limit reached', 'skipped'),
  comment('a receipt without its fold', '✅ Actions performed\n\nReview triggered.', 'reply'),
  comment('a run that shows only as covered', sticky(risk('⚪ Minimal')), {
    ...SILENT,
    commit: COMMIT,
  }),
  comment(
    'a commit that is covered but was not read',
    sticky(risk('⚪ Minimal', 'new')),
    'summary',
  ),
  comment('a risk that no thread explains', sticky(risk('🟡 Moderate')), {
    ...SILENT,
    kind: 'unparsed',
    commit: COMMIT,
  }),
  comment(
    'a risk that its threads explain',
    sticky(risk('🔵 Low')),
    { ...SUMMARY, commit: COMMIT },
    { threadsOnPull: 1 },
  ),
  review(
    'a graded entry among the additional comments',
    paragraphs(
      count(0),
      nested(
        '🔇 Additional comments (2)',
        nested(
          'src/pager.ts (2)',
          '`1-2`: LGTM! A Minor change.',
          '---',
          '`9`: _⚠️ Potential issue_ | _🟠 Major_',
          loop.text,
        ),
      ),
    ),
    [{ ...loop, severity: 'high', path, line: 9 }],
  ),
];
