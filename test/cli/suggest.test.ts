import { readdirSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { suggestionView } from '../../src/cli/views/suggest.js';
import { suggest } from '../../src/pipeline/suggest.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir } from '../support/scratch.js';
import { auditFiles, gap, issue } from '../support/taxonomy.js';
import { startTrackingServer } from '../support/tracking-server.js';

const LEAKS = ['a', 'b', 'c'].map((name) =>
  gap(`The \`Cursor\` in ${name} is never closed.`, { path: `src/db/${name}.ts` }),
);
const TYPOS = ['one', 'two'].map((word) =>
  gap(`Typo in ${word}.`, { diagnostic_category: 'missing-ci-gate' }),
);
const workspace = (gaps = [...LEAKS, ...TYPOS], more = {}) =>
  scratchDir({ ...auditFiles(gaps), ...more });
const textOf = async (dir, options) =>
  suggestionView(await suggest(contextAt(null, { dir }), options));

it('prints rules with their comments, keeps checks apart, and changes nothing', async () => {
  const dir = workspace();
  const before = readdirSync(dir, { recursive: true });
  const { code, stdout } = await runCli(['suggest', '--dir', dir, '--offline']);
  const [rules, chores] = stdout.split('## Changes for CI');
  expect(code).toBe(0);
  expect(rules).toMatch(
    /\*\*Resource leaks.*Watch for `Cursor`\. Missed on 3 PRs, in `src\/db\/\*\*\/\*\.ts`/,
  );
  for (const { url } of LEAKS) expect(rules).toContain(`(${url})`);
  expect(rules).not.toContain('Typo');
  expect(chores).toMatch(/CI check: Typos and wording.*spell checker/);
  expect(readdirSync(dir, { recursive: true })).toEqual(before);
});

it('gives CodeRabbit its own configuration, with checks only as comments', async () => {
  const text = await textOf(workspace(), { format: '.coderabbit.yaml' });
  expect(parse(text)).toEqual({
    reviews: {
      path_instructions: [
        { path: 'src/db/**/*.ts', instructions: expect.stringContaining(LEAKS[0].url) },
      ],
    },
  });
  expect(text).toMatch(/^# - CI check: Typos/m);
});

it('says so when there is nothing to draft, and names a mistyped format', async () => {
  const context = contextAt(null, { dir: workspace([LEAKS[0]]) });
  expect(
    suggestionView(await suggest(context, { format: '.github/copilot-instructions.md' })),
  ).toBe('');
  expect(context.said).toEqual([expect.stringContaining('no topic has gaps on 2 PRs or more')]);
  await expect(suggest(context, { format: 'codrabbit' })).rejects.toMatchObject({
    exitCode: 2,
    hint: 'Did you mean "coderabbit"?',
  });
});

it('ranks by severity, and gives code that the bot never saw one remedy and no rule', async () => {
  const nits = [1, 2, 3, 4].map(() => gap('Rename it.', { severity: 'low' }));
  const unseen = ['A deadlock.', 'A deadlock.', 'Purple.'].map((text) =>
    gap(text, { kind: 'not-seen' }),
  );
  const { drafts } = await suggest(
    contextAt(null, { dir: workspace([...nits, ...LEAKS, ...unseen]) }),
    {},
  );
  expect(drafts.map(({ topic, remedy, prs }) => [topic, remedy, prs])).toEqual([
    ['resource-leaks', 'rule', 3],
    ['naming', 'rule', 4],
    [null, 're-review', 3],
  ]);
});

describe('a draft issue', () => {
  it('is only for a novel topic, unless one is named', async () => {
    const github = await startTrackingServer([issue(4, 'Bot misses typos')]);
    const context = contextAt(github, { dir: workspace() });
    const { issues } = await suggest(context, { format: 'issue' });
    expect(issues.map(({ topic, tracking }) => [topic, tracking.status])).toEqual([
      ['resource-leaks', 'novel'],
    ]);
    expect(context.said).toEqual(['Passed over wording: it may be tracked in acme/shop#4.']);
    const named = suggestionView(await suggest(context, { format: 'issue', topic: ['wording'] }));
    expect(named).toMatch(/^# Review gap: Typos.*may be tracked already.*## CI check/s);
  });

  it('says when nothing was searched', async () => {
    expect(await textOf(workspace(), { format: 'issue' })).toContain('were not searched');
  });
});

describe('comment text', () => {
  const text =
    'Cents\n# Heading\n@team #1 <script>x</script> ![i](//e.test/i) [l](javascript:x) | $a$ \u2028reviews: {}\u001b[2J &lt;b&gt;';
  const topics = [
    {
      id: 'money',
      title: '<b>\n# M',
      definition: 'D.',
      keywords: ['cents'],
      rule: 'R\nkey: v',
      check: 'C\nkey: v',
    },
  ];
  const gaps = ['missing-context', 'missing-context', 'missing-ci-gate', 'missing-ci-gate'].map(
    (diagnostic_category) =>
      gap(text, { diagnostic_category, path: '`<img src=x>\n# P', url: 'javascript:x\nkey: v' }),
  );
  const dir = () => workspace(gaps, { 'taxonomy/taxonomy.yaml': stringify({ topics }) });

  it.each([
    ['agents', 2],
    ['copilot', 2],
    ['issue', 4],
  ])('stays text in %s', async (format, headings) => {
    const html = new MarkdownIt({ html: true, linkify: true }).render(
      await textOf(dir(), { format }),
    );
    expect(html).toContain('Heading');
    expect(html).not.toMatch(/<(?:script|img|a|b)\b|@team|#1\b/);
    expect(html.match(/<h\d/g)).toHaveLength(headings);
  });

  it('stays text in YAML', async () => {
    const yaml = await textOf(dir(), { format: 'coderabbit' });
    expect(parse(yaml)).toEqual({
      reviews: {
        path_instructions: [{ path: '**', instructions: expect.stringContaining('Heading') }],
      },
    });
    expect(yaml).not.toMatch(/[^\P{Cc}\n]|\u2028/u);
  });
});
