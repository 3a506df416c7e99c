import { describe, expect, it } from 'vitest';
import { fullsend } from '../../../src/classify/agents/fullsend/index.js';
import {
  bullet,
  cleanRun,
  failedRun,
  findingsRun,
  head,
  ledger,
  MARKER,
  POINTER,
  ping,
  sticky,
} from '../../support/fullsend.js';
import { sha } from '../../support/pull-files.js';

const read = (body, channel = 'issue_comment') =>
  fullsend.read({ channel, body, login: 'fullsend-ai-review', isReply: false, threadCount: 0 });
const readBullets = (bullets, heading = 'High') =>
  read(sticky(findingsRun(1, { [heading]: bullets }))).findings;

const LEAK = bullet('resource-leak', 'src/lock.ts:18', 'The lock stays held after a throw.');
const LEAK_RUN = findingsRun(1, { High: LEAK });

describe('findings in the sticky', () => {
  it('takes the severity from the heading and keeps wrapped lines and the remediation', () => {
    const { kind, commit, findings } = read(
      sticky(
        findingsRun(1, {
          Critical: `${bullet('sql-injection', 'src/db.ts:7', 'The name is pasted')}\n  into the query.\n  Remediation: Bind it.`,
          Low: `${bullet('naming', 'src/db.ts:30', 'A vague name.')}\n${bullet('naming', 'src/db.ts:44', 'Another.')}`,
        }),
      ),
    );
    expect({ kind, commit }).toEqual({ kind: 'findings', commit: sha(1) });
    expect(findings).toMatchObject([
      {
        text: 'The name is pasted\ninto the query.\nRemediation: Bind it.',
        severity: 'critical',
        area: 'security',
        path: 'src/db.ts',
        line: 7,
      },
      { severity: 'low', line: 30 },
      { severity: 'low', line: 44 },
    ]);
  });

  it.each([
    ['`src/a.ts` — Text.', { path: 'src/a.ts' }],
    ['`src/a.ts:4-9` — Text.', { path: 'src/a.ts', startLine: 4, line: 9 }],
    ['`src/a.ts:4`, `src/b.ts:8` — Text.', { path: 'src/a.ts', line: 4 }],
    ['`Makefile:4` - Text.', { path: 'Makefile', line: 4 }],
    ['src/a.ts:4 — Text.', { path: 'src/a.ts', line: 4 }],
    ['`src/a.ts`:4 — Text.', { path: 'src/a.ts', line: 4 }],
    ['`src/a.ts` (lines 4-9) — Text.', { path: 'src/a.ts', startLine: 4, line: 9 }],
    ['[`src/a.ts:4`](https://example.com/a) — Text.', { path: 'src/a.ts', line: 4 }],
    ['`docs/read me.md:4` — Text.', { path: 'docs/read me.md', line: 4 }],
    ['`src/a.ts near the top` — Text.', { path: 'src/a.ts' }],
    ['`N/A` — Text.', {}],
    ['N/A — Text.', {}],
    ['— Text.', {}],
    ['Text.', {}],
  ])('reads the place in "%s"', (rest, place) => {
    expect(readBullets(`- **[odd]** ${rest}`)).toEqual([
      { text: 'Text.', severity: 'high', category: 'odd', ...place },
    ]);
  });

  it('does not take code that opens a sentence for a place', () => {
    const [finding] = readBullets('- **[odd]** `retry` never stops.');
    expect(finding.text).toBe('`retry` never stops.');
    expect(finding.path).toBeUndefined();
  });

  it('keeps sub-bullets, code, a bold remediation and a cross-reference within one finding', () => {
    const text = `${LEAK}\n  - on a timeout\n  See also: [race] in the pool.\n\n**Remediation:** Use finally.\n\n\`\`\`md\n#### Low\n- **[x]** quoted\n\`\`\``;
    const findings = readBullets(text);
    expect(findings).toHaveLength(1);
    expect(findings[0].text).toMatch(/on a timeout.*See also.*Use finally.*quoted/s);
  });

  it.each([
    ['a fold', '\n<details>\n<summary>Evidence</summary>\n\n- one call\n- another\n\n</details>'],
    ['a footer', '\n---\n\n- Outcome: approve'],
    ['a remediation', '- Remediation: Use finally.'],
  ])('takes no finding from the plain bullets of %s', (_, aside) => {
    expect(readBullets(`${LEAK}\n${aside}`)).toHaveLength(1);
  });

  it.each([
    LEAK,
    '- `src/lock.ts:18` — It leaks.',
    '- [resource-leak] `src/lock.ts:18` — It leaks.',
  ])('reads %j in a fold and below a rule', (entry) => {
    const folded = `<details>\n<summary>More</summary>\n\n${entry}\n\n</details>`;
    expect(readBullets(`${folded}\n\n---\n\n${entry}`)).toMatchObject([{ line: 18 }, { line: 18 }]);
  });

  it.each(['**Low**', '#### Low (optional)'])('takes %j for a heading', (heading) => {
    const findings = readBullets(`${LEAK}\n\n${heading}\n\n${LEAK}`);
    expect(findings.map(({ severity }) => severity)).toEqual(['high', 'low']);
  });

  it('says that a run is incomplete when an open fence hides an entry', () => {
    const run = findingsRun(1, { High: `${LEAK}\n\`\`\`ts\nlock()`, Low: LEAK });
    expect(read(sticky(run)).incomplete).toBe(true);
  });

  it('gives no severity under the joint heading', () => {
    expect(readBullets(LEAK, 'Medium / Low / Info')[0].severity).toBe('unknown');
  });

  it('reads an entry that strays from the template, but not an empty section or stray prose', () => {
    const run = findingsRun(1, {
      High: 'None.',
      Medium: '1. Retries never stop.\n\nThat is all.',
      Low: '- None',
    });
    expect(read(sticky(run)).findings).toEqual([
      { text: 'Retries never stop.', severity: 'medium' },
    ]);
  });

  it.each([
    'protected-path',
    'provenance-warning',
    'sub-agent-failure',
    'scope-authorization-implicit',
  ])('keeps %s out of the comparison', (category) => {
    expect(readBullets(bullet(category, 'CODEOWNERS', 'A remark.'))[0].comparable).toBe(false);
  });
});

describe('layouts', () => {
  const verbose = (outcome, findings) =>
    `## Review: acme/shop#1\n\n**Head SHA:** ${sha(3)}\n**Timestamp:** 2026-05-01T09:00:00Z\n**Outcome:** ${outcome}\n\n` +
    `### Summary\n\n- Adds paging.\n\n### Findings\n\n${findings}\n\n### Footer\n\nOutcome: ${outcome}`;

  it.each([
    ['approve', 'No findings.', { kind: 'clean', verdict: 'approve' }],
    ['approve', 'None.', { kind: 'clean', verdict: 'approve' }],
    ['approve', 'No critical, high or medium findings.', { kind: 'clean' }],
    ['comment-only', `#### Low\n\n${LEAK}`, { kind: 'findings', verdict: 'comment' }],
    ['reject', `#### High\n\n${LEAK}`, { kind: 'findings', verdict: 'reject' }],
    ['request-changes', '', { kind: 'unparsed' }],
    ['failure', '', { kind: 'failed' }],
  ])('reads the verbose layout with the outcome %s', (outcome, findings, expected) => {
    expect(read(sticky(verbose(outcome, findings)))).toMatchObject({ commit: sha(3), ...expected });
    expect(read(verbose(outcome, findings), 'review')).toMatchObject(expected);
  });

  it.each([
    cleanRun(1),
    `${head(1)}\n## Review\n\n### Findings\n\nNo findings.`,
    `${cleanRun(1)}\n\n---\n**Labels:** touches the API`,
    `${cleanRun(1)}\n\n<details>\n<summary>Notes</summary>\n\nI traced the lock.\n\n</details>`,
    `${cleanRun(1)}\n\n### Previously resolved\n\n${LEAK}`,
    `**Head SHA**: \`${sha(1)}\`\n**Outcome**: approve`,
    `<!-- fullsend:review-head:${sha(1)} -->\n<!-- fullsend:ours -->\nLooks good to me`,
  ])('reads a clean run: %j', (run) => {
    expect(read(sticky(run))).toMatchObject({ kind: 'clean', commit: sha(1) });
  });

  it.each([
    '',
    head(1),
    `${head(1)}\n| Severity | Problem |\n|---|---|\n| High | A leak |`,
    `${head(1)}\n## Security\n\nNo findings.\n\n## Logic\n\nThe lock leaks.`,
    `${cleanRun(1)}\n\n- except that the lock leaks`,
    `${cleanRun(1)}\n\n<details>\n<summary>One issue</summary>\n\nThe lock leaks.\n\n</details>`,
    `${head(1)}\n### Findings\n\nNo high findings, but the lock leaks.`,
    `${head(1)}\nLooks good to me, except that the lock leaks.`,
    `${cleanRun(1)}\n\n*Previous history truncated due to comment size limits.*`,
  ])('reports a layout that it does not know as unparsed: %j', (run) => {
    expect(read(sticky(run)).kind).toBe('unparsed');
  });

  it('says that a run is incomplete when the cap cut it', () => {
    const body = `${sticky(LEAK_RUN)}\n\n*Previous history truncated due to comment size limits.*`;
    expect(read(body)).toMatchObject({
      incomplete: true,
      findings: [{ text: 'The lock stays held after a throw.' }],
    });
  });
});

describe('history', () => {
  const runsOf = (body) => {
    const { history, ...latest } = read(body);
    return [latest, ...history].map(({ kind, commit, findings }) => [
      kind,
      commit,
      findings.length,
    ]);
  };

  it('reads each run by itself, with a failure on top', () => {
    expect(runsOf(sticky(failedRun('token-limit'), cleanRun(2), LEAK_RUN))).toEqual([
      ['failed', undefined, 0],
      ['clean', sha(2), 0],
      ['findings', sha(1), 1],
    ]);
  });

  it('takes no commit from a stale-head notice', () => {
    const stale = `${failedRun('stale-head')} It read ${sha(1)}, and the head is ${sha(2)}.`;
    expect(runsOf(sticky(stale))).toEqual([['failed', undefined, 0]]);
  });

  it("is not misled by a run's own folds, quoted sentinels or open fence", () => {
    const quoting = `${findingsRun(3, { Low: `${LEAK} See \`<!-- sticky:history-start -->\`.` })}\n\n\`\`\`\n<!-- sticky:history-start -->\n\`\`\``;
    const folding = `${findingsRun(2, { Low: LEAK })}\n  <details><summary>Trace</summary>\n  a\n  </details>`;
    expect(runsOf(sticky(quoting, folding, cleanRun(1))).map(([, commit]) => commit)).toEqual(
      [3, 2, 1].map(sha),
    );
    expect(
      runsOf(sticky(`${findingsRun(2, { Low: LEAK })}\n\`\`\`ts\nopen(`, LEAK_RUN)),
    ).toHaveLength(2);
  });

  it.each([
    [
      'nested',
      `<details><summary>Previous review</summary>${cleanRun(2)}\n<details><summary>Previous review</summary>${LEAK_RUN}</details></details>`,
    ],
    [
      'flat',
      `<details>\n<summary>Previous run</summary>\n\n${cleanRun(2)}\n\n</details>\n\n<details>\n<summary>Previous run (2)</summary>\n\n${LEAK_RUN}\n\n</details>`,
    ],
  ])('reads the %s form that has no sentinels', (_, history) => {
    expect(runsOf(`${MARKER}\n${cleanRun(3)}\n${history}`)).toEqual([
      ['clean', sha(3), 0],
      ['clean', sha(2), 0],
      ['findings', sha(1), 1],
    ]);
  });
});

describe('trailers and wording', () => {
  it.each([
    ['---\n> **Protected paths detected** — must be fixed by a person', 'comment'],
    ['> **Note:** Approval withheld. It must be fixed', 'comment'],
    ['---\n**Labels:** must be fixed', undefined],
    ['---\n**Next steps:**\n- `/fs-fix` — it must be fixed\n- Push a commit', 'request-changes'],
    ['---\n> **Risk score 4/5** must be fixed', undefined],
    ['---\n**Finding threads:** must be fixed', undefined],
  ])('leaves out %j', (trailer, verdict) => {
    const reading = read(sticky(`${LEAK_RUN}\n\n${trailer}`));
    expect(reading.findings.map(({ text }) => text)).toEqual([
      'The lock stays held after a throw.',
    ]);
    expect(reading.wording).toBe('The lock stays held after a throw.');
    expect(reading.verdict).toBe(verdict);
  });

  it('keeps prose, but no code, quotations, remarks on the process or other runs', () => {
    const bullets = [
      bullet('protected-path', 'CODEOWNERS', 'Needs sign-off one.'),
      bullet('style', 'a.ts:1', 'The text `sign-off two` is stale.\n  > sign-off three'),
    ].join('\n');
    const run = `${findingsRun(2, { Low: bullets })}\n\nMend these before merge.`;
    const { wording } = read(sticky(run, `${LEAK_RUN} sign-off four`));
    expect(wording).toMatch(/Mend these before merge.*is stale/s);
    expect(wording).not.toContain('sign-off');
  });
});

describe('the encoded ledger', () => {
  const row = {
    id: 'f_1a',
    severity: 'medium',
    category: 'resource-leak',
    file: 'src/lock.ts',
    line: 18,
  };
  const joint = findingsRun(1, { 'Medium / Low / Info': LEAK });

  it('supplies a severity and an id, but never a finding', () => {
    const hidden = { severity: 'info', category: 'style', file: null };
    expect(read(sticky(`${ledger({ findings: [row, hidden] })}\n${joint}`)).findings).toMatchObject(
      [{ severity: 'medium', key: 'f_1a' }],
    );
    expect(read(sticky(`${ledger({ findings: [row] })}\n${cleanRun(2)}`)).kind).toBe('clean');
  });

  it.each([
    ['resolved_by_change', 'addressed'],
    ['dismissed_by_human', 'disputed'],
    ['open', undefined],
  ])('carries %s back to the run that stated the finding', (status, outcome) => {
    const later = `${ledger({ findings: [row], dispositions: [{ id: row.id, status }] })}\n${cleanRun(2)}`;
    const { history } = read(sticky(later, `${ledger({ findings: [row] })}\n${joint}`));
    expect(history[0].findings[0].outcome).toBe(outcome);
  });

  it.each(['bm90IGpzb24=', 'e30=', 'bnVsbA=='])(
    'reads the Markdown when it is broken: %s',
    (text) => {
      const body = sticky(`<!-- fullsend:review-findings-v1:${text} -->\n${LEAK_RUN}`);
      expect(read(body).findings).toHaveLength(1);
    },
  );
});

describe('inline comments and reviews', () => {
  it.each([
    [
      '**[high]** race\n\nTwo writers.\n\n**Suggested fix:** Lock.',
      { text: 'Two writers.\n\n**Suggested fix:** Lock.', severity: 'high', category: 'race' },
    ],
    ['_Line 41_ · **[low]** style\n\nToo long.', { text: 'Too long.', severity: 'low', line: 41 }],
    ['<!-- finding:f_9z -->\n**[info]** style\n\nToo long.', { text: 'Too long.', key: 'f_9z' }],
    ['**[info]** style\n\nToo long.\n<!-- finding:f_9z -->', { text: 'Too long.', key: 'f_9z' }],
    [
      '**[medium]** Two writers can race here.',
      { text: 'Two writers can race here.', severity: 'medium' },
    ],
    ['A critical race.', { text: 'A critical race.', severity: 'unknown' }],
  ])('reads %j', (body, finding) => {
    expect(read(body, 'review_comment').findings).toMatchObject([finding]);
  });

  it('reads a pointer as a summary', () => {
    const linked =
      'See the [review comment](https://github.com/acme/shop/pull/1#issuecomment-2) for full details.';
    for (const body of [POINTER, linked]) expect(read(body, 'review').kind).toBe('summary');
  });

  it('reads the inline comments that GitHub refused', () => {
    const body =
      `${POINTER}\n\n**Note:** The following inline comments could not be posted on the diff:\n\n` +
      '- **`src/lock.ts:18`**: **[high]** race\n\nTwo writers.\n\n- one\n- two\n' +
      '- **`README.md`** (file-level): _Line 3_ · **[low]** stale-docs\n\nOld flag.';
    expect(read(body, 'review').findings).toMatchObject([
      { path: 'src/lock.ts', line: 18, severity: 'high', text: 'Two writers.\n\n- one\n- two' },
      { path: 'README.md', line: 3, severity: 'low', text: 'Old flag.' },
    ]);
  });
});

it.each([
  [ping('Review', '✅ Success'), 'noise'],
  ['<!-- fullsend:agent-status:7 -->\n🤖 Review · Started 9:02 AM UTC', 'noise'],
  [ping('Review', '❌ Failure (exit 1)'), 'failed'],
  [ping('Review', '❌ Terminated'), 'failed'],
  [ping('Review', '⚠️ Cancelled'), 'failed'],
  [ping('Review', '⏭️ Skipped'), 'skipped'],
  [ping('Retro', '❌ Failure'), 'noise'],
  ['Review skipped — the pull request is closed.', 'skipped'],
  [
    `<!-- fullsend:review-skip -->\n<!-- fullsend:review-skip-head:${sha(2)} -->\nSame diff.`,
    'skipped',
  ],
  ['/fs-review\n<!-- fullsend:stale-head-redispatch -->', 'noise'],
  ['<!-- fullsend:risk-assessment -->\n**Risk Assessment: low (1/5)**', 'noise'],
  ['<!-- fullsend:review-follow-ups -->\n### Findings\n- **[style]** filed as #4', 'noise'],
  [sticky('## Review\n\n**Reason:** tool-failure — the diff is missing'), 'failed'],
  [`It begins with ${MARKER}\nLooks good to me`, 'noise'],
  [`A note.\n${sticky(LEAK_RUN)}`, 'unparsed'],
])('finds nothing in the notice %j', (body, kind) => {
  expect(read(body)).toMatchObject({ kind, findings: [] });
});
