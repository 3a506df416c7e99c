import { describe, expect, it } from 'vitest';
import { classified } from '../support/classified.js';
import {
  bullet,
  cleanRun,
  findingsRun,
  head,
  POINTER,
  RETRO,
  REVIEWER,
  sticky,
} from '../support/fullsend.js';
import { at, comment, review, sha } from '../support/pull-files.js';
import { fold, paragraphs } from './agents/sample.js';

const ownLayout = (...parts) =>
  sticky(
    paragraphs(
      head(1),
      '## Change summary\n\nAdds paging.',
      '## Status\n\n✅ **Nothing holds this back.**',
      '### Signals\n\n| Signal | Level | Why |\n|---|---|---|\n| Risk | `low` | It is small. |',
      ...parts,
      fold('Review details', '### Labels', '- `paging` — add'),
    ),
  );
const PASSED = '### Checks\n\n| Check | Status |\n|---|---|\n| Lint | pass |\n\nLooks good to me.';
const approval = () => review(REVIEWER, '', { state: 'APPROVED', commit_id: sha(1) });
const pullWith = (body, ...reviews) =>
  classified({ issue_comments: [comment(REVIEWER, body)], reviews });
const statesOf = ({ runs }) => runs.map(({ state }) => state);

describe('an installation of fullsend with a layout of its own', () => {
  it('is clean where it says "Looks good to me." and approves', () => {
    const pull = pullWith(ownLayout(PASSED), approval());
    expect(pull).toMatchObject({ runs: [{ state: 'clean', verdict: 'approve' }], notices: [] });
    const stated = ownLayout('Finished Review · `approve` · Commit: `1111111`', PASSED);
    expect(statesOf(pullWith(stated))).toEqual(['clean']);
  });

  it('is unparsed without the approval, or with a list of points', () => {
    expect(statesOf(pullWith(ownLayout(PASSED)))).toEqual(['unparsed']);
    const todo = ownLayout(PASSED, '## TODO\n\n- Close the cursor.');
    expect(statesOf(pullWith(todo, approval()))).toEqual(['unparsed']);
  });

  it.each([
    '- `Logic` · **off-by-one** ([src/pager.ts:41](https://example.com/a#L41)): It never ends.',
    '- **off-by-one** ([`src/pager.ts:41`](https://example.com/a)) · actionable follow-up: It never ends.',
    '- **[off-by-one]** ([src/pager.ts:41](https://example.com/a)) — It never ends.',
    '- It never ends. ([src/pager.ts:41](https://example.com/a))',
  ])('keeps the place in %s', (entry) => {
    expect(pullWith(ownLayout('## Findings', '### High (1)', entry)).agent_findings).toMatchObject([
      { text: 'It never ends.', path: 'src/pager.ts', line: 41, severity: 'high' },
    ]);
  });
});

describe("fullsend's other forms", () => {
  it('takes "Agent run interrupted" for a failed review only from the review app', () => {
    const body = '<!-- fullsend:agent-status:7 -->\n🤖 Agent run interrupted · Ended 9:11 AM UTC';
    expect(statesOf(pullWith(body))).toEqual(['failed']);
    expect(statesOf(classified({ issue_comments: [comment(RETRO, body)] }))).toEqual([]);
  });

  it.each([
    ['fail-open', 'security'],
    ['rbac-violation', 'security'],
    ['homoglyph-attack', 'security'],
    ['error-handling-idiom', 'maintainability'],
    ['over-engineering', 'maintainability'],
    ['breaking-cli', 'correctness'],
  ])('puts the category %s under %s', (category, area) => {
    const run = findingsRun(1, { High: bullet(category, 'src/pager.ts:4', 'Look at this.') });
    expect(pullWith(sticky(run)).agent_findings).toMatchObject([{ area }]);
  });
});

describe('a sticky comment that was edited', () => {
  const edited = (login, body) => comment(login, body, { created_at: at(10), updated_at: at(90) });
  const found = findingsRun(1, { High: bullet('off-by-one', 'src/pager.ts:4', 'It never ends.') });
  const noticesOn = (post, reviews = [], edit = undefined) =>
    classified({ issue_comments: [post], reviews }, {}, edit).notices.map(({ type }) => type);

  it('has lost its history if it holds one run', () => {
    expect(noticesOn(edited(REVIEWER, sticky(cleanRun(2))))).toEqual(['history-lost']);
    const summary = '<!-- kilo-review -->\n**Status:** No Issues Found';
    expect(noticesOn(edited('kilo-code-bot[bot]', summary))).toEqual(['history-lost']);
  });

  it('has lost some if a review points to a run that it no longer holds', () => {
    const pointer = review(REVIEWER, POINTER, { state: 'CHANGES_REQUESTED', commit_id: sha(1) });
    const body = sticky(cleanRun(3), cleanRun(2));
    expect(noticesOn(edited(REVIEWER, body), [pointer])).toEqual(['history-lost']);
  });

  it('has lost nothing if it keeps its runs, or they were stored in time', () => {
    expect(noticesOn(edited(REVIEWER, sticky(cleanRun(2), found)))).toEqual([]);
    const stored = (record) => record.issue_comments[0].earlier_bodies.push(sticky(found));
    expect(noticesOn(edited(REVIEWER, sticky(cleanRun(2))), [], stored)).toEqual([]);
    expect(noticesOn(comment(REVIEWER, sticky(cleanRun(2))))).toEqual([]);
  });
});
