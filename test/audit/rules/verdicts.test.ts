import { describe, expect, it } from 'vitest';
import { blockingSentence } from '../../../src/text/english/blocking-words.js';
import { auditOf, botReview, runText, sticky, verdict } from '../../support/audit-cases.js';
import { sha } from '../../support/pull-files.js';

const BLOCKS = 'The lock leaks. This must be fixed.';

describe('blocking words', () => {
  it.each([
    'This must be fixed.',
    'This should be addressed before merge.',
    'Both issues need to be resolved.',
    'It **must** be\n  addressed prior to merging.',
    'Please add a test before this is merged.',
    'Fix the leak before merging.',
    'This is a blocker.',
    'This blocks the merge.',
    'Do not merge until the migration exists.',
    'The PR is not ready to merge.',
    'The handler does not release the lock, which must be fixed.',
    'The lock is not released and must be fixed before merge.',
    'The missing `not` in the guard must be fixed.',
    'No tests cover it; this must be addressed.',
    'Not a crash, but it must be fixed before merge.',
    'The function crashes if the list is empty and must be fixed before merge.',
    'If the list is empty the function crashes, so it must be fixed.',
    'The endpoint with no auth check must be fixed before merge.',
    'The optional argument is ignored and must be fixed.',
    'Remediation: this should be fixed before the PR is merged.',
  ])('are in %j', (text) => {
    expect(blockingSentence(`The pager changes. ${text} More follows.`)).toBe(text);
  });

  it.each([
    'Nothing here must be fixed before merge.',
    'No issues need to be addressed before merging.',
    'There are no findings that must be fixed.',
    'None of these need to be resolved before merge.',
    'This does not need to be fixed before merge.',
    "It doesn't have to be addressed before merging.",
    'This need not be fixed before merge.',
    "I don't think this must be fixed.",
    'This is not something that must be fixed before merge.',
    'This is not a blocker.',
    'This does not block the merge.',
    'This should not block merging.',
    'Non-blocking: this should be addressed before merge.',
    'Must-fix: none.',
    'The comment says "this must be fixed".',
    'The docs say “Stop. This must be fixed before merge. Then go on.” in two places.',
    "The prompt's phrase 'must be fixed' is unchanged.",
    'The string `must be fixed` is matched.',
    '> This must be fixed.',
    'If this is public, it must be fixed before merge.',
    'This must be fixed if the endpoint is public.',
    'Unless that is intended, it must be fixed.',
    'This may need to be addressed before merge.',
    'Does this need to be fixed before merge?',
    'It needs to be addressed in a follow-up.',
    'The earlier finding that must be fixed has been resolved.',
    'This should be fixed.',
    'The path must be resolved against the root.',
    'The code should sort both lists before merging them.',
    'The read is blocking.',
    'The two maps cannot be merged because their keys differ.',
  ])('are not in %j', (text) => expect(blockingSentence(text)).toBeUndefined());

  it('are looked for in linear time', () => {
    const noise = ['should ', '"', "' ", '\n ', '“', 'earlier '].map((each) => each.repeat(60_000));
    for (const text of noise) expect(blockingSentence(text)).toBeUndefined();
  });
});

describe('the verdict check', () => {
  it.each([
    ['APPROVED', true],
    ['COMMENTED', true],
    ['CHANGES_REQUESTED', false],
  ])('with blocking words and %s is %s, on an inconclusive audit too', async (state, expected) => {
    const audit = await auditOf([sticky([runText(1, { Medium: BLOCKS })]), verdict(state, 1)]);
    expect(audit).toMatchObject({ inconclusive: true, verdict_language_mismatch: expected });
    expect(audit.severity_mismatches).toEqual([]);
  });

  it('takes a run with no review as a comment', async () => {
    const audit = await auditOf([sticky([runText(1, { Medium: BLOCKS })])]);
    expect(audit.verdict_mismatches).toMatchObject([
      { agent: 'fullsend', commit: sha(1), verdict: 'comment', quote: 'This must be fixed.' },
    ]);
  });

  it('judges each run by its own text and its own commit', async () => {
    const runs = sticky([runText(1, { High: BLOCKS }), runText(2)], { to: 50 });
    const honest = await auditOf([
      runs,
      verdict('CHANGES_REQUESTED', 1, 60),
      verdict('APPROVED', 2, 51),
    ]);
    expect(honest).toMatchObject({ verdict_mismatches: [], severity_mismatches: [] });
    expect(honest.by_agent.fullsend.verdicts_checked).toBe(1);
    const lax = await auditOf([runs, verdict('APPROVED', 1), verdict('APPROVED', 2, 51)]);
    expect(lax.verdict_mismatches.map(({ commit }) => commit)).toEqual([sha(1)]);
  });

  it('counts severe findings apart', async () => {
    const audit = await auditOf([sticky([runText(1, { High: 'Leaks.' })]), verdict('APPROVED', 1)]);
    expect(audit.verdict_language_mismatch).toBe(false);
    expect(audit.severity_mismatches).toMatchObject([{ verdict: 'approve' }]);
  });

  it('leaves alone a bot that gives no verdicts', async () => {
    const audit = await auditOf([botReview('alpha', [`**Critical**: ${BLOCKS}`])]);
    expect(audit).toMatchObject({ verdict_mismatches: [], severity_mismatches: [] });
    expect(audit.by_agent.alpha.verdicts_checked).toBe(0);
  });
});
