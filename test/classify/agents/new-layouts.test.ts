import { describe, expect, it } from 'vitest';
import { ADAPTERS, generalAdapter } from '../../../src/classify/agents/registry.js';
import { cleanRun, sticky } from '../../support/fullsend.js';
import { fence, fold, lines, loadSamples, paragraphs, quoted, read } from './sample.js';

const SAMPLES = await loadSamples();
const POINT = 'The loop never ends on an empty list.';

/** What a vendor might add tomorrow, to a layout that says "nothing found" today. */
const NEW_PARTS = [
  '### 🟡 Changes recommended',
  '## Changes requested',
  '**Verdict:** Hold this one back',
  '**Status:** Done | **Recommendation:** Address before merge',
  '**Merge Risk:** _🟠 High_',
  `**[High]** ${POINT}`,
  `- **Major:** ${POINT}`,
  `1. P1: ${POINT}`,
  `${POINT} (high severity)`,
  `**Severity:** Medium\n\n${POINT}`,
  `_⚠️ Potential issue_ | _🟠 Major_\n\n${POINT}`,
  `🔴 ${POINT}`,
  `![high](https://example.com/high.svg)\n\n${POINT}`,
  `<img src="https://example.com/s.svg" alt="High severity"> ${POINT}`,
  `#### Critical\n\n- ${POINT}`,
  `### Concerns\n\n${POINT}`,
  `- \`src/pager.ts:41\`: ${POINT}`,
  `I found one medium-severity issue. ${POINT}`,
  fold('Design observations (1)', POINT),
  lines('| Where | Problem |', '|---|---|', `| src/pager.ts | ${POINT} |`),
  lines('| Level | What |', '|---|---|', `| High | ${POINT} |`),
  `<table><tr><td>Major</td><td>${POINT}</td></tr></table>`,
  ...['### ❌ Not ready', '## Fixes required', '**Decision:** Reject', '**Safe to merge?** No'],
  ...['**Risk level:** High', 'Score: 2/10', 'High: 0 · Medium: 2', 'I am requesting changes.'],
  ...['### Must fix', '### Security vulnerabilities'].map((title) => `${title}\n\n- ${POINT}`),
  ...['[ERROR]', 'Sev-2:', 'HIGH', '<kbd>High</kbd>', '**Issue 1:**', '🚨', ':warning:'].map(
    (label) => `${label} ${POINT}`,
  ),
  `> [!CAUTION]\n> ${POINT}`,
  `I found 2 potential problems. ${POINT}`,
  `src/pager.ts, line 41: ${POINT}`,
  lines('| File | Comment |', '|---|---|', `| src/pager.ts | ${POINT} |`),
];
const PLACINGS = [(part) => part, (part) => fold('More', part), quoted];

const HARMLESS_PARTS = [
  'It raises the low default to a high limit, and fixes a critical bug.',
  '**Verdict:** Approve',
  '### Issues\n\nNone.',
  lines('| Severity | Count |', '|---|---|', '| High | 0 |'),
  'There are no high-severity issues.',
  '- **Error handling:** retries twice.\n- **Security:** checks the token.\n- High scores are kept.',
  '**Risk level:** Low',
  '> [!WARNING]\n> Your trial ends in three days.',
  '### Suggestions\n\nNone.',
  fence(`**[High]** ${POINT}`),
];

const isClean = ({ kind, stateIfAlone }) =>
  kind === 'clean' || (kind === 'summary' && stateIfAlone === 'clean');

const PASSING = [
  ...ADAPTERS.flatMap((adapter) =>
    (SAMPLES.get(adapter.id) ?? [])
      // The end of a body with a history belongs to an earlier run, and old threads explain a verdict.
      .filter(({ expected, post }) => !expected.history?.length && !/#discussion_r/.test(post.body))
      .filter(({ expected }) => isClean(expected))
      .map(({ name, post }) => ({ adapter, name, post })),
  ),
  ...[[], ['1'.repeat(40)]].map((approvedCommits) => ({
    adapter: ADAPTERS.find(({ id }) => id === 'fullsend'),
    name: `a sticky with ${approvedCommits.length} approvals`,
    post: { channel: 'issue_comment', body: sticky(cleanRun(1)), approvedCommits },
  })),
  {
    adapter: generalAdapter({ id: 'house', name: 'House' }),
    name: 'a short note',
    post: { body: 'No issues found.' },
  },
];

const withPart = ({ adapter, post }, part) =>
  read(adapter, { ...post, body: paragraphs(post.body, part) });

describe('a layout that an adapter does not know', () => {
  it.each(PASSING)('is never clean for $adapter.id, after $name', (sample) => {
    expect(isClean(read(sample.adapter, sample.post))).toBe(true);
    const parts = NEW_PARTS.flatMap((part) => PLACINGS.map((place) => place(part)));
    const passing = parts.filter(
      (part) => !/^(?:unparsed|findings)$/.test(withPart(sample, part).kind),
    );
    expect(passing).toEqual([]);
  });

  const fixedLayouts = PASSING.filter(({ adapter }) => SAMPLES.has(adapter.id));
  it.each(fixedLayouts)('stays clean for $adapter.id if it adds no finding to $name', (sample) => {
    expect(HARMLESS_PARTS.filter((part) => !isClean(withPart(sample, part)))).toEqual([]);
  });

  it.each(ADAPTERS)('is not taken for conversation or noise from $id', (adapter) => {
    const body = paragraphs('## Second look', `**[High]** ${POINT}`);
    expect(read(adapter, { channel: 'issue_comment', body }).kind).toBe('unparsed');
  });

  it('is not excused by threads, unless the bot is known to retell them', () => {
    const kindFor = (id, headline) => {
      const adapter = ADAPTERS.find((one) => one.id === id);
      return withPart({ adapter, post: { body: headline, threadCount: 2 } }, `**[High]** ${POINT}`)
        .kind;
    };
    expect(kindFor('coderabbit', '**Actionable comments posted: 2**')).toBe('unparsed');
    expect(kindFor('gemini', '## Code Review')).toBe('summary');
  });

  it('marks findings as incomplete where more is graded than was read', () => {
    const adapter = ADAPTERS.find(({ id }) => id === 'codex');
    const { post } = SAMPLES.get('codex').find(({ name }) => name === 'findings in the body');
    const more = fold('More', `- **Major:** ${POINT}`);
    expect(withPart({ adapter, post }, more)).toMatchObject({ kind: 'findings', incomplete: true });
  });
});
