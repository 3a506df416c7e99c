import { describe, expect, it } from 'vitest';
import { classified } from '../support/classified.js';
import { bullet, findingsRun, head, RETRO, REVIEWER, sticky } from '../support/fullsend.js';
import { comment, review, sha } from '../support/pull-files.js';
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
