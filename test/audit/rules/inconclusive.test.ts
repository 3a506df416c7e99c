import { describe, expect, it } from 'vitest';
import { isStatusRelay } from '../../../src/text/english/status-relay.js';
import { auditOf, botReview, person, runText, says, sticky } from '../../support/audit-cases.js';
import { comment, review } from '../../support/pull-files.js';

const FAILURE = '## Review\n\n**Reason:** token-limit\n\nThis PR was NOT reviewed.';
const ran = botReview('alpha', ['Leaks {leak}']);
const approval = review('reviewer-a', '', { state: 'APPROVED' });

describe('the inconclusive reason', () => {
  it.each([
    ['agent-failed', 'a failed run alone', [sticky([FAILURE])]],
    ['agent-failed', 'a failed run and a finding', [sticky([FAILURE]), person('{race}')]],
    ['agent-failed', 'a layout that cannot be read', [sticky(['Quite another layout.']), approval]],
    ['no-review-activity', 'nothing', []],
    ['no-review-activity', "the author's words alone", [comment('pr-author', 'Ready {leak}')]],
    ['no-review-activity', 'a bot that is no reviewer', [comment('codecov[bot]', 'Coverage 91%')]],
    ['agent-not-dispatched', 'a finding and no bot', [person('{race}')]],
    ['agent-not-dispatched', 'an approval and no bot', [approval]],
    ['no-human-review', 'a bot alone', [ran]],
    ['no-human-review', "a reply's empty wrapper", [ran, review('reviewer-a', '')]],
    ['author-as-reviewer', "the author's words", [ran, says('pr-author', 'Racy {race}')]],
    ['author-as-reviewer', 'a relay by another', [ran, comment('reviewer-a', 'Fixed in 1a2b3c4.')]],
    ['author-as-reviewer', 'a command by another', [ran, comment('reviewer-a', '/fs-review')]],
    ['silent-approval', 'an approval with no text', [ran, approval]],
    ['silent-approval', 'praise', [ran, comment('reviewer-a', 'Nice work')]],
    [null, 'a finding and a bot', [ran, person('{race}')]],
    [null, 'a failure after a real run', [sticky([runText(1), FAILURE]), person('{race}')]],
    [null, 'one bot that failed and one that ran', [sticky([FAILURE]), ran, person('{race}')]],
  ])('is %s with %s', async (reason, _, posts) => {
    const audit = await auditOf(posts);
    expect([audit.inconclusive_reason, audit.inconclusive]).toEqual([reason, reason !== null]);
    expect(audit.gaps).toHaveLength(reason ? 0 : 1);
  });

  it('leaves what people found as unreviewed', async () => {
    const audit = await auditOf([sticky([FAILURE]), person('{race}')]);
    expect(audit.unreviewed_findings).toMatchObject([{ text: '{race}', by_agent: {} }]);
  });

  it('is given for each bot apart', async () => {
    const audit = await auditOf([sticky([FAILURE]), ran, person('{race}')]);
    expect(audit.by_agent).toMatchObject({
      alpha: { state: 'findings', inconclusive_reason: null },
      fullsend: { state: 'failed', inconclusive_reason: 'agent-failed' },
    });
    expect(audit.gaps[0].by_agent).toEqual({ alpha: 'missed' });
  });
});

describe('a status relay', () => {
  it.each([
    'Fixed',
    'Acknowledged.',
    '✅ Done',
    '**Addressed** in the last push',
    '@reviewer-b good catch, fixed',
    "Thanks, I've updated it",
    '> Rename this\n\nDone',
    '/azp run',
    'bugbot run',
    '@coderabbitai full review',
  ])('is %j', (text) => expect(isStatusRelay(text)).toBe(true));

  it.each(['LGTM', 'ACK 1a2b3c4', '/lgtm', 'Fixed now, looks good', 'Why a loop?', 'Thanks!'])(
    'is not %j',
    (text) => expect(isStatusRelay(text)).toBe(false),
  );

  it('is decided at once on a long run of marks', () => {
    expect(isStatusRelay(`${'ok @a-'.repeat(50_000)}x`)).toBe(false);
  });
});
