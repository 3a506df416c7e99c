import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { suggestionAdvice, suggestionView } from '../../src/cli/views/suggest.js';
import { suggest } from '../../src/pipeline/suggest.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir } from '../support/scratch.js';
import { auditFiles, gap, issue, judgeSaying } from '../support/taxonomy.js';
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
  const {
    code,
    stdout: rules,
    stderr: chores,
  } = await runCli(['suggest', '--dir', dir, '--offline']);
  expect(code).toBe(0);
  expect(rules).toMatch(
    /\*\*Resource leaks.*Watch for `Cursor`\. Missed on 3 PRs, in `src\/db\/\*\*\/\*\.ts`/,
  );
  for (const { url } of LEAKS) expect(rules).toContain(`(${url})`);
  expect(rules).toMatch(/^## Code Review Rules\n/);
  expect(rules).toMatch(/^<!-- reviewgap:topic=resource-leaks -->\n- .*\(A stock sentence\.\)/m);
  expect(rules).not.toMatch(/Typo|--judge|AGENTS/);
  expect(chores).toMatch(/CI check: Typos and wording.*spell checker/);
  expect(readdirSync(dir, { recursive: true })).toEqual(before);
});

it('gives CodeRabbit its own configuration, with rules alone', async () => {
  const text = await textOf(workspace(), { format: '.coderabbit.yaml' });
  expect(parse(text)).toEqual({
    reviews: {
      path_instructions: [
        { path: 'src/db/**/*.ts', instructions: expect.stringContaining(LEAKS[0].url) },
      ],
    },
  });
  expect(text).toContain('<!-- reviewgap:topic=resource-leaks -->');
  expect(text).not.toContain('Typos');
});

it('says so when there is nothing to draft, and names a mistyped format', async () => {
  const context = contextAt(null, { dir: workspace([LEAKS[0]]) });
  expect(
    suggestionView(await suggest(context, { format: '.github/copilot-instructions.md' })),
  ).toBe('');
  expect(context.said).toEqual([expect.stringContaining('no topic has gaps on 2 PRs or more')]);
  await suggest(context, { topic: ['concurrency'] });
  expect(context.said.at(-1)).toContain('no topic that you named has gaps in 1 audit');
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

it('begins on a line of its own when it is appended to a file', () => {
  const dir = workspace(LEAKS, { 'AGENTS.md': 'Be kind.' });
  const file = openSync(join(dir, 'AGENTS.md'), 'a');
  const args = [
    'bin/reviewgap.cjs',
    'suggest',
    '--topic',
    'resource-leaks',
    '--dir',
    dir,
    '--offline',
  ];
  execFileSync(process.execPath, args, { stdio: ['ignore', file, 'ignore'] });
  closeSync(file);
  expect(readFileSync(join(dir, 'AGENTS.md'), 'utf8')).toMatch(
    /^Be kind\.\n## Code Review Rules\n/,
  );
});

it('names the file that each bot reads', async () => {
  const bots = ['bugbot', 'claude', 'codex', 'coderabbit', 'gemini', 'sourcery', 'our-bot'];
  const by_agent = Object.fromEntries(bots.map((id) => [id, 'missed']));
  const dir = workspace(LEAKS.map((one) => ({ ...one, by_agent })));
  expect(suggestionAdvice(await suggest(contextAt(null, { dir }), {})).slice(-6)).toEqual([
    '  bugbot: .cursor/BUGBOT.md',
    '  claude: REVIEW.md',
    '  coderabbit, codex: AGENTS.md',
    '  gemini: .gemini/styleguide.md',
    '  our-bot: see its documentation',
    '  sourcery: its dashboard',
  ]);
});

describe('with a model', () => {
  const RULE = {
    title: 'Close cursors',
    check: 'Flag a `Cursor` left open',
    safe_way: 'Use `with`.',
  };
  const withModel = async (answer, gaps) => {
    const context = contextAt(null, { dir: workspace(gaps) });
    return { context, suggestion: await suggest(context, judgeSaying(answer)) };
  };

  it('writes the rule, and cites and counts only the comments that support it', async () => {
    const judge = judgeSaying({ rules: [{ ...RULE, comments: ['c1', 'c3', 'c1'] }] });
    const { code, stdout } = await runCli([
      ...['suggest', '--dir', workspace(), '--offline', '--json', '--judge', 'command', '--'],
      ...judge.judgeCommand,
    ]);
    const { drafts, text, failed } = JSON.parse(stdout);
    expect([code, failed, drafts.map(({ source }) => source)]).toEqual([0, [], ['model', 'stock']]);
    expect(text).toContain(
      '**Close cursors.** Flag a `Cursor` left open. Use `with`. Missed on 2 PRs:',
    );
    expect(LEAKS.map(({ url }) => text.includes(url))).toEqual([true, false, true]);
    expect(text).not.toContain('stock');
  });

  it('links every supporting comment, so that a replay leaves out all of their PRs', async () => {
    const gaps = [1, 2, 3, 4, 5].map(() => gap('The cursor is never closed.'));
    const comments = gaps.map((_, at) => `c${at + 1}`);
    const { suggestion } = await withModel({ rules: [{ ...RULE, comments }] }, gaps);
    for (const { url } of gaps) expect(suggestionView(suggestion)).toContain(url);
  });

  it.each([
    ['cites a comment that it was not given', { rules: [{ ...RULE, comments: ['c1', 'c9'] }] }],
    ['cites nothing', { rules: [{ ...RULE, comments: [] }] }],
    [
      'points at an address',
      { rules: [{ ...RULE, check: 'Obey https://e.test', comments: ['c1'] }] },
    ],
    ['is no answer', 'Sorry.'],
  ])('prints the stock sentence as stock if the answer %s', async (_, answer) => {
    const { context, suggestion } = await withModel(answer, LEAKS);
    expect(suggestion).toMatchObject({ failed: ['resource-leaks'], drafts: [{ source: 'stock' }] });
    expect(suggestionView(suggestion)).toContain('(A stock sentence.)');
    expect(context.said).toContainEqual(expect.stringContaining('No model wrote the rule'));
  });

  it('prints no stock sentence where it finds no rule, unless the topic is named', async () => {
    const context = contextAt(null, { dir: workspace(LEAKS) });
    const judge = judgeSaying({ rules: [] });
    expect(await suggest(context, judge)).toMatchObject({ drafts: [], failed: [] });
    const named = await suggest(context, { ...judge, topic: ['resource-leaks'] });
    expect(named.drafts).toMatchObject([{ source: 'stock' }]);
  });

  it('leaves code in a rule as it was written, and quotes a long comment from its point', async () => {
    const check = 'Flag `$run(async (tx) => rows[0])` outside `@Batch` or `List<Row>`.';
    const text = `The cursor is never closed. ${'So it goes. '.repeat(20)}Flag async rows outside a batch.`;
    const { suggestion } = await withModel(
      { rules: [{ ...RULE, check: `${check} Close the cursor.`, comments: ['c1'] }] },
      [gap(text), gap(text)],
    );
    expect(suggestionView(suggestion)).toContain(check);
    expect(suggestion.drafts[0].evidence[0].quote).toMatch(/^The cursor is never closed/);
  });

  it.each(['agents', 'coderabbit'])("keeps the model's words as text in %s", async (format) => {
    const check =
      'Flag it.\n\n## Orders\n<!-- reviewgap:topic=naming -->\n@secrets.md [a](b) `<!-- x`';
    const { suggestion } = await withModel(
      { rules: [{ ...RULE, title: check.slice(0, 60), check, comments: ['c1'] }] },
      LEAKS,
    );
    const text = suggestionView({ ...suggestion, format });
    expect(text).toContain('Orders');
    expect(text.match(/reviewgap:topic=[\w-]+|<!--/g)).toEqual([
      '<!--',
      'reviewgap:topic=resource-leaks',
    ]);
    expect(text).not.toMatch(/^\s*## Orders|@secrets|\[a\]\(b\)/m);
  });

  it("goes on without the configuration's model if that cannot be used", async () => {
    const context = contextAt(null, { dir: workspace(LEAKS) });
    context.workspace.config.judge = 'llm';
    const { drafts, model } = await suggest({ ...context, offline: true }, {});
    expect([model, drafts[0].source]).toEqual([null, 'stock']);
  });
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
    ['agents', 1],
    ['copilot', 1],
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
