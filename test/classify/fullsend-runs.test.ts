import { describe, expect, it } from 'vitest';
import { classified, itemFor, round, rounds } from '../support/classified.js';
import {
  bullet,
  CODER,
  cleanRun,
  failedRun,
  findingsRun,
  MARKER,
  POINTER,
  ping,
  RETRO,
  REVIEWER,
  sticky,
} from '../support/fullsend.js';
import { at, comment, inline, review, sha } from '../support/pull-files.js';

const LEAK = bullet('resource-leak', 'src/pager.ts:10', 'The cursor stays open after a throw.');
const leakRun = (digit) => findingsRun(digit, { High: LEAK });
const posted = (...runs) =>
  comment(REVIEWER, sticky(...runs), {
    created_at: at(9),
    updated_at: at(9 + 90 * (runs.length - 1)),
  });
const formal = (state, digit, minute, body = state === 'APPROVED' ? '' : POINTER) =>
  review(REVIEWER, body, { state, commit_id: sha(digit), submitted_at: at(minute) });
const leakInline = () =>
  inline(REVIEWER, '**[high]** resource-leak\n\nNothing closes it on an error.');
const verdicts = ({ runs }) =>
  runs.map(({ commit, state, verdict }) => [commit?.[0], state, verdict]);

describe('verdicts', () => {
  it('pairs runs with reviews by commit, whatever the times', () => {
    const pull = classified({
      issue_comments: [
        comment(REVIEWER, sticky(cleanRun(3), leakRun(2), leakRun(1)), { created_at: at(9) }),
      ],
      reviews: [formal('CHANGES_REQUESTED', 1, 10), formal('APPROVED', 3, 100)],
    });
    expect(verdicts(pull)).toEqual([
      ['1', 'findings', 'request-changes'],
      ['2', 'findings', 'comment'],
      ['3', 'clean', 'approve'],
    ]);
    expect(pull.runs.map(({ created_at }) => created_at)).toEqual([at(10), null, at(100)]);
  });

  it('pairs a short SHA, and several runs of one commit in order', () => {
    const short = leakRun(1).replace(sha(1), '1111111');
    const pull = classified({
      issue_comments: [posted(cleanRun(1), short)],
      reviews: [formal('CHANGES_REQUESTED', 1, 10), formal('APPROVED', 1, 100)],
    });
    expect(verdicts(pull)).toEqual([
      ['1', 'findings', 'request-changes'],
      ['1', 'clean', 'approve'],
    ]);
  });

  it('leaves the verdicts unknown when one review could belong to either run', () => {
    const pull = classified({
      issue_comments: [posted(leakRun(1), leakRun(1))],
      reviews: [formal('CHANGES_REQUESTED', 1, 10)],
    });
    expect(pull.runs.map(({ verdict }) => verdict)).toEqual(['unknown', 'unknown']);
  });

  it('makes no third run of the review that one of two commenting runs left', () => {
    const pull = classified({
      issue_comments: [posted(cleanRun(1), leakRun(1))],
      ...round(formal('COMMENTED', 1, 10), leakInline()),
    });
    expect(verdicts(pull)).toEqual([
      ['1', 'findings', 'comment'],
      ['1', 'clean', 'comment'],
    ]);
  });

  it("settles that by a run's own trailer", () => {
    const downgraded = `${cleanRun(1)}\n\n---\n> **Protected paths detected**`;
    const pull = classified({
      issue_comments: [posted(downgraded, leakRun(1))],
      reviews: [formal('CHANGES_REQUESTED', 1, 10)],
    });
    expect(pull.runs.map(({ verdict }) => verdict)).toEqual(['request-changes', 'comment']);
  });

  it('gives no verdict to a run that names no commit', () => {
    const run = `## Review\n\n### Findings\n\n#### High\n\n${LEAK}`;
    const pull = classified({
      issue_comments: [posted(run)],
      reviews: [formal('APPROVED', 1, 10)],
    });
    expect(verdicts(pull)).toEqual([[undefined, 'findings', 'unknown']]);
  });

  it.each([
    [POINTER, null, 'request-changes'],
    ['', null, 'approve'],
    [POINTER, 'APPROVED', 'approve'],
  ])('recovers the verdict of a dismissed review with the body %j', (body, before, verdict) => {
    const parts = {
      issue_comments: [posted(leakRun(1))],
      reviews: [formal('DISMISSED', 1, 10, body)],
    };
    const pull = classified(parts, {}, (record) => {
      record.reviews[0].state_before_dismissal = before;
    });
    expect(verdicts(pull)).toEqual([['1', 'findings', verdict]]);
  });

  it('knows a rejection by the note that closes the PR', () => {
    const pull = classified({
      issue_comments: [
        posted(leakRun(1)),
        comment(REVIEWER, 'Closed by review agent: approach rejected.'),
      ],
      reviews: [formal('CHANGES_REQUESTED', 1, 10)],
    });
    expect(verdicts(pull)).toEqual([['1', 'findings', 'reject']]);
  });

  it("keeps each run's wording to itself", () => {
    const pull = classified({
      issue_comments: [posted(cleanRun(2), `${leakRun(1)} It must be fixed.`)],
      reviews: [formal('CHANGES_REQUESTED', 1, 10), formal('APPROVED', 2, 100)],
    });
    expect(pull.runs.map(({ wording }) => wording.includes('must be fixed'))).toEqual([
      true,
      false,
    ]);
  });
});

describe('states', () => {
  it('keeps the review under a failure notice', () => {
    const item = posted(failedRun('tool-failure'), leakRun(1));
    const pull = classified({ issue_comments: [item] });
    expect(pull.runs.map(({ state }) => state)).toEqual(['findings', 'failed']);
    expect(itemFor(pull, item)).toMatchObject({ class: 'review_agent_finding', kind: 'findings' });
  });

  it('has only a failed run when a ping is all there is, and none for a success', () => {
    const runsAfter = (end) =>
      classified({ issue_comments: [comment(REVIEWER, ping('Review', end))] }).runs;
    expect(runsAfter('❌ Failure')).toMatchObject([{ state: 'failed', commit: '1111111' }]);
    expect(runsAfter('✅ Success')).toEqual([]);
  });

  it.each(['', `<!-- **Head SHA:** ${sha(1)} -->\n`])(
    'does not let an approval make a foreign layout clean',
    (head) => {
      const item = posted(`${head}<table><tr><td>The cursor leaks</td></tr></table>`);
      const pull = classified({ issue_comments: [item], reviews: [formal('APPROVED', 1, 10)] });
      expect(pull.runs.map(({ state }) => state)).toEqual(['unparsed']);
      expect(pull.notices).toEqual([
        { type: 'unparsed-layout', subject: 'fullsend', url: itemFor(pull, item).url },
      ]);
    },
  );

  it('calls an approval clean only if its run found nothing', () => {
    const approval = formal('APPROVED', 1, 10);
    const kindBeside = (run) =>
      itemFor(classified({ issue_comments: [posted(run)], reviews: [approval] }), approval).kind;
    expect(kindBeside(cleanRun(1))).toBe('clean');
    expect(kindBeside(findingsRun(1, { Low: LEAK }))).toBe('summary');
  });

  it('reads every sticky of a PR, with CRLF too', () => {
    const second = comment(REVIEWER, sticky(cleanRun(3), leakRun(2)).replaceAll('\n', '\r\n'), {
      created_at: at(50),
    });
    const pull = classified({ issue_comments: [posted(leakRun(1)), second] });
    expect(pull.runs.map(({ commit }) => commit)).toEqual([1, 2, 3].map(sha));
  });
});

describe('one finding in many views', () => {
  it('merges the sticky, the inline comment and later runs', () => {
    const [first, second] = [leakInline(), leakInline()];
    const item = posted(cleanRun(3), leakRun(2), leakRun(1));
    const pull = classified({
      issue_comments: [item],
      ...rounds(
        round(formal('CHANGES_REQUESTED', 1, 10), first),
        round(formal('CHANGES_REQUESTED', 2, 50), second),
      ),
    });
    expect(pull.agent_findings).toMatchObject([
      { source_id: first.id, thread_ids: [first.id, second.id] },
    ]);
    expect(pull.agent_findings[0].repeats).toHaveLength(3);
    expect(pull.runs.map(({ findings }) => findings.length)).toEqual([1, 1, 0]);
    expect(itemFor(pull, item).findings.map(({ commit }) => commit)).toEqual([sha(2), sha(1)]);
  });

  it('merges a refused inline comment, and lends its severity to the joint heading', () => {
    const body = `${POINTER}\n\n**Note:** The following inline comments could not be posted:\n\n- **\`src/pager.ts:10\`**: **[medium]** resource-leak\n\nNothing closes it.`;
    const item = posted(findingsRun(1, { 'Medium / Low / Info': LEAK }));
    const pull = classified({
      issue_comments: [item],
      reviews: [formal('COMMENTED', 1, 10, body)],
    });
    expect(pull.agent_findings).toMatchObject([{ severity: 'medium' }]);
    expect(itemFor(pull, item).findings).toMatchObject([{ severity: 'medium' }]);
  });

  it('keeps two findings on one line apart, and two of one category in different runs', () => {
    const naming = bullet('naming', 'src/pager.ts:10', 'The cursor has a vague name.');
    const other = bullet('resource-leak', 'src/pager.ts:10', 'Timers pile up on every retry.');
    const pull = classified({
      issue_comments: [
        posted(findingsRun(2, { High: other }), findingsRun(1, { High: LEAK, Low: naming })),
      ],
    });
    expect(pull.agent_findings).toHaveLength(3);
  });

  it('needs fewer words in common where the category and the line are the same', () => {
    const count = (line) => {
      const text = 'Nothing closes the cursor after a throw in load.';
      const later = findingsRun(2, { High: bullet('resource-leak', `src/pager.ts:${line}`, text) });
      return classified({ issue_comments: [posted(later, leakRun(1))] }).agent_findings.length;
    };
    expect([count(10), count(90)]).toEqual([1, 2]);
  });

  it('follows a finding that is reworded, moved and rated anew', () => {
    const reworded = bullet(
      'resource-leak',
      'src/pager.ts:14',
      'After a throw the cursor still stays open.',
    );
    const pull = classified({
      issue_comments: [posted(findingsRun(2, { Low: reworded }), leakRun(1))],
    });
    const [{ id }] = pull.agent_findings;
    expect(pull.runs.map(({ findings }) => findings)).toEqual([
      [{ id, severity: 'high' }],
      [{ id, severity: 'low' }],
    ]);
  });

  it('keeps an inline comment whose run the sticky has dropped', () => {
    const pull = classified({
      issue_comments: [
        comment(REVIEWER, sticky(cleanRun(2)), { created_at: at(9), updated_at: at(99) }),
      ],
      ...round(formal('CHANGES_REQUESTED', 1, 10), leakInline()),
    });
    expect(verdicts(pull)).toEqual([
      ['1', 'findings', 'request-changes'],
      ['2', 'clean', 'comment'],
    ]);
  });

  it('keeps the runs of a text stored before an edit, each once', () => {
    const pull = classified({ issue_comments: [posted(cleanRun(3), leakRun(2))] }, {}, (record) => {
      record.issue_comments[0].earlier_bodies = [
        sticky(leakRun(1)),
        sticky(leakRun(2), leakRun(1)),
      ];
    });
    expect(pull.runs.map(({ commit }) => commit)).toEqual([1, 2, 3].map(sha));
    expect(pull.agent_findings).toHaveLength(1);
  });

  it("keeps a finding's id as the sticky grows, and dates it by its own run", () => {
    const later = findingsRun(2, { Low: bullet('naming', 'src/a.ts:1', 'A vague name.') });
    const findingsOf = (...runs) =>
      classified({ issue_comments: [{ ...posted(...runs), id: 5 }] }).agent_findings;
    const grown = findingsOf(later, leakRun(1));
    expect(grown[0].id).toBe(findingsOf(leakRun(1))[0].id);
    expect(grown.map(({ created_at }) => created_at)).toEqual([at(9), at(99)]);
  });

  it("takes the fix agent's word for the finding that it names", () => {
    const naming = bullet('naming', 'src/pager.ts:30', 'A vague name.');
    const report = comment(
      CODER,
      '### 🔧 Fix agent — iteration 1 (bot-triggered)\n\n**Fixed (1):**\n1. **Cursor left open** (`src/pager.ts`): closed it in finally\n\n' +
        '**Disagreed (1):**\n1. **Vague name** (`src/pager.ts`): it is the usual one',
    );
    const pull = classified({
      issue_comments: [posted(findingsRun(1, { High: LEAK, Low: naming })), report],
    });
    expect(pull.agent_findings.map(({ events }) => events)).toMatchObject([
      [{ type: 'addressed', by: CODER }],
      [],
    ]);
    expect(itemFor(pull, report)).toMatchObject({ class: 'bot_noise', findings: [] });
  });
});

describe('who is fullsend', () => {
  const classes = (...issue_comments) =>
    classified({ repo: 'other/shop', issue_comments }).items.map((item) => [
      item.class,
      item.agent,
    ]);

  it('takes every comment of the retro app but a ping for a retro', () => {
    expect(
      classes(
        comment(RETRO, ping('Retro', '✅ Success')),
        comment(RETRO, 'No gap.'),
        comment(RETRO, 'One gap.'),
      ),
    ).toEqual([
      ['bot_noise', null],
      ['retro_summary', 'fullsend'],
      ['retro_summary', 'fullsend'],
    ]);
  });

  it("knows an organisation's own apps by what they post", () => {
    expect(
      classes(
        comment('acme-review[bot]', sticky(cleanRun(1))),
        comment('acme-retro[bot]', 'No gap.'),
        comment('acme-coder[bot]', ping('Fix', '❌ Failure')),
        comment('sprint-retro[bot]', 'Fill in the form.'),
      ),
    ).toEqual([
      ['review_agent_finding', 'fullsend'],
      ['retro_summary', 'fullsend'],
      ['bot_noise', null],
      ['bot_noise', null],
    ]);
  });

  it('is the same agent whether GraphQL or REST names the app', () => {
    const posts = ['acme-review[bot]', { login: 'acme-review', type: 'Bot' }].map((user) =>
      comment(user, sticky(leakRun(1)), { id: 5 }),
    );
    const [byRest, byGraphql] = posts.map((post) => classified({ issue_comments: [post] }));
    expect(byRest.agent_findings).toMatchObject([{ agent: 'fullsend' }]);
    expect(byGraphql).toEqual(byRest);
  });

  it("knows an organisation's review app by its skip note alone", () => {
    const note = comment('acme-review[bot]', 'Review skipped — the author is excluded.');
    expect(classified({ issue_comments: [note] }).runs).toMatchObject([
      { agent: 'fullsend', state: 'skipped' },
    ]);
  });

  it('knows apps with free names by their sticky and ping', () => {
    expect(
      classes(
        comment('inspector[bot]', sticky(cleanRun(1))),
        comment('hindsight[bot]', ping('Retro', '✅ Success')),
        comment('hindsight[bot]', 'No gap.'),
      ).map(([name]) => name),
    ).toEqual(['review_agent_finding', 'bot_noise', 'retro_summary']);
  });

  it.each([
    ['reviewer-a', 'human_comment'],
    ['fullsend-ai-review', 'human_comment'],
    [CODER, 'bot_noise'],
    ['renovate-fullsend[bot]', 'bot_noise'],
    ['github-actions[bot]', 'bot_noise'],
  ])('does not take %s for the reviewer on the strength of the marker', (login, expected) => {
    expect(classes(comment(login, sticky(leakRun(1))))).toEqual([[expected, null]]);
  });

  it('reads the logins that the configuration gives it', () => {
    const issue_comments = [
      comment('svc-account', sticky(leakRun(1))),
      comment('svc-retro', 'No gap.'),
    ];
    const pull = classified(
      { issue_comments },
      { customAgents: [{ id: 'fullsend', logins: ['svc-account', 'svc-retro'] }] },
    );
    expect(pull.items.map((item) => item.class)).toEqual(['review_agent_finding', 'retro_summary']);
    expect(pull.agent_findings).toMatchObject([{ agent: 'fullsend', severity: 'high' }]);
  });

  it('says how to declare a workflow that posts the sticky', () => {
    const { notices } = classified({
      issue_comments: [comment('github-actions[bot]', `${MARKER}\nText`)],
    });
    expect(notices).toMatchObject([{ type: 'unknown-bot', subject: 'github-actions[bot]' }]);
  });
});

it.each([
  [['Ready-For-Merge', 'bug'], 'ready-for-merge'],
  [['ready-for-merge', 'requires-manual-review'], 'requires-manual-review'],
  [['rejected'], 'rejected'],
  [['ready-for-review', 'needs-human', 'risk/low'], 'none'],
])('reads the outcome from the labels %j', (names, outcome) => {
  expect(classified({ pull: { labels: names.map((name) => ({ name })) } }).outcome_label).toBe(
    outcome,
  );
});
