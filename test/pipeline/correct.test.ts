import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentFindingsIn } from '../../src/model/audit.js';
import { auditOne } from '../../src/pipeline/audit/audit.js';
import { currentAudits } from '../../src/pipeline/audit/current.js';
import { correctionCases } from '../../src/pipeline/correct/cases.js';
import {
  correct,
  removeCorrection,
  uncertainJudgements,
  undoCorrection,
} from '../../src/pipeline/correct/correct.js';
import { evaluate } from '../../src/pipeline/eval.js';
import { exportLines } from '../../src/pipeline/export.js';
import { ensurePull } from '../../src/pipeline/gather.js';
import { loadTaxonomy } from '../../src/pipeline/taxonomy/pin.js';
import {
  botReview,
  CUSTOM_AGENTS,
  partsOf,
  person,
  retro,
  runText,
  says,
  sticky,
  tagJudge,
} from '../support/audit-cases.js';
import {
  collect,
  FIRST_AUDIT,
  FIRST_PULL,
  urlOf,
  workspaceWith,
} from '../support/audit-workspace.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const FILE = 'corrections.yaml';
const [head, leak, typo] = botReview('alpha', ['Leaks {leak}', 'Misspelt {typo}']);
const [match, gap, unsure, praise] = ['{leak}', '{race}', '{typo?}', 'Neat'].map((text) =>
  person(text),
);
const own = says('pr-author', 'Mine');
const posts = [head, leak, typo, match, gap, unsure, praise, own];
const texts = (findings) => findings.map(({ text }) => text);

async function audited(more = []) {
  const workspace = await workspaceWith([[...posts, ...more]]);
  await workspace.audit({ judge: tagJudge({ name: 'llm', model: 'large' }) });
  const fix = (comment, change) => correct(workspace.context(), urlOf(comment), change);
  return { ...workspace, fix };
}

describe('a correction', () => {
  it("applies at once, and keeps a better judge's other answers and its retro", async () => {
    const { fix } = await audited([sticky([runText(1)]), retro('All was well.')]);
    await fix(match, { is: 'gap', note: 'Another lock.' });
    await fix(gap, { is: 'no-finding' });
    await fix(praise, { is: 'gap' });
    const { audit } = await fix(unsure, { is: 'matched' });
    expect(audit.judge.name).toBe('llm');
    expect(audit.matched).toMatchObject([{ text: '{typo?}', unclear: false, corrected: true }]);
    expect(texts(audit.gaps)).toEqual(['{leak}', 'Neat']);
    expect(audit.gaps[0]).toMatchObject({ confidence: 1, reason: 'Corrected: Another lock.' });
    expect([texts(audit.non_findings), texts(audit.novel_findings)]).toEqual([
      ['{race}'],
      ['Leaks {leak}'],
    ]);
  });

  it('outlasts a re-audit, and can be taken back', async () => {
    const workspace = await audited();
    const before = workspace.read(FIRST_AUDIT);
    await workspace.fix(gap, { is: 'matched', matches: [urlOf(typo)] });
    const judge = tagJudge({ name: 'llm', model: 'large' });
    const [{ audit }] = await workspace.audit({ judge, force: true });
    expect(texts(audit.matched)).toEqual(['{leak}', '{race}']);
    await removeCorrection(workspace.context(), urlOf(gap));
    expect(workspace.read(FIRST_AUDIT)).toBe(before);
  });

  it('sets a category and a topic, one after the other', async () => {
    const { fix, context } = await audited();
    const [{ id }] = loadTaxonomy(context()).topics;
    await fix(gap, { category: 'missing-test' });
    const { audit } = await fix(gap, { topic: id.toUpperCase() });
    expect(audit.gaps[0]).toMatchObject({
      diagnostic_category: 'missing-test-coverage',
      topic: id,
    });
  });

  it.each([
    [own, { is: 'gap' }, /by the pull request's author/],
    [leak, { is: 'gap' }, /is a bot's/],
    [{ id: 7 }, { is: 'gap' }, /has no comment discussion_r7/],
    [gap, {}, /Say what to correct/],
    [gap, { is: 'matched' }, /Say which finding/],
    [gap, { is: 'matched', matches: [urlOf(match)] }, /not a finding by a bot/],
    [gap, { category: 'missing-contxt' }, /Did you mean "missing-context"/],
    [gap, { topic: 'no-such-thing' }, /no topic/],
    [match, { category: 'missing-context' }, /Only a gap/],
  ])('that makes no sense is refused, and writes nothing: %#', async (comment, change, message) => {
    const { fix, dir } = await audited();
    await expect(fix(comment, change)).rejects.toThrow(message);
    expect(existsSync(join(dir, FILE))).toBe(false);
  });
});

describe('the corrections file', () => {
  it("keeps the user's comments, and their text as text", async () => {
    const workspace = await audited();
    const lines = [
      '# Agreed on Monday',
      'Corrections:',
      '  # The lock',
      `  - Comment: ${urlOf(gap)}`,
    ];
    workspace.write({
      [FILE]: `\ufeff${[...lines, '    Is: No Finding # for now', ''].join('\r\n')}`,
    });
    await workspace.fix(gap, { is: 'gap' });
    const note = 'x: [1]\n- comment: # no';
    const { audit } = await workspace.fix(match, { is: 'gap', note });
    expect(workspace.read(FILE)).toContain(`${lines.join('\r\n')}\r\n    Is: gap # for now\r\n`);
    expect(audit.gaps[0].reason).toBe(`Corrected: ${note}`);
  });

  it.each(['# Ours\n', '# Ours\ncorrections: []\n', 'version: 1\ncorrections: # Ours\n'])(
    'grows from %j',
    async (text) => {
      const workspace = await audited();
      workspace.write({ [FILE]: text });
      expect((await workspace.fix(match, { is: 'gap' })).audit.matched).toEqual([]);
      expect(workspace.read(FILE)).toContain('# Ours');
    },
  );

  const entry = `  - comment: ${urlOf(gap)}\n`;
  it.each([
    ['version: 2\nrulings: []\n', /in format 2/],
    [`corrections:\n${entry}    iss: gap\n`, /yaml:3: .*Did you mean "is"/],
    [`corrections:\n${entry}    is: matched\n`, /"matches" go together/],
    [
      `corrections:\n${entry}    is: gap\n${entry}    is: gap\n`,
      /yaml:4: .*also corrected at .*:2/,
    ],
    ['corrections:\n  - comment: acme/shop#1\n    is: gap\n', /not the URL of a comment/],
  ])('is refused untouched when it is %j', async (text, message) => {
    const workspace = await audited();
    workspace.write({ [FILE]: text });
    await expect(workspace.fix(match, { is: 'gap' })).rejects.toThrow(message);
    await expect(workspace.audit()).rejects.toThrow(message);
    expect(workspace.read(FILE)).toBe(text);
  });

  it('has an entry that fits nothing noted in the audit', async () => {
    const workspace = await audited();
    const lost = `  - comment: ${urlOf({ id: 7 })}\n    is: gap\n`;
    workspace.write({
      [FILE]: `corrections:\n${entry}    is: matched\n    matches: gone\n${lost}`,
    });
    const [{ audit }] = await workspace.audit();
    expect(audit.notes.filter((note) => note.includes('was not applied'))).toHaveLength(2);
    expect(texts(audit.gaps)).toContain('{race}');
  });

  it('exports as cases that eval reads', async () => {
    const workspace = await audited();
    await workspace.fix(match, { is: 'gap', category: 'missing-ci-gate' });
    await workspace.fix(praise, { is: 'no-finding' });
    const cases = await correctionCases(workspace.context());
    workspace.write({ 'cases.jsonl': cases.map((each) => JSON.stringify(each)).join('\n') });
    const result = await evaluate(workspace.context(), 'cases.jsonl', { judge: tagJudge() });
    expect(result.cases.map((each) => [each.task, each.expect, each.predicted])).toEqual([
      ['finding', true, true],
      ['match', false, true],
      ['category', 'missing-ci-gate', 'missing-context'],
      ['finding', false, false],
    ]);
  });
});

it('lists the least certain judgements first, until they are corrected', async () => {
  const { fix, context } = await audited();
  const listed = await uncertainJudgements(context(), 10);
  expect(listed.map(({ confidence }) => confidence)).toEqual([0.5, 0.8, 0.8, 0.9]);
  expect(listed[0]).toMatchObject({ url: urlOf(unsure), matches: [{ url: urlOf(typo) }] });
  await fix(unsure, { is: 'gap' });
  expect(texts(await uncertainJudgements(context(), 1))).toEqual(['{leak}']);
});

it('takes corrections and answers along when a repository is renamed', async () => {
  const github = await startGitHub({ pulls: [pullFile(partsOf(posts))] });
  const dir = scratchDir({ 'reviewgap.config.json': { customAgents: CUSTOM_AGENTS } });
  const context = contextAt(github, { dir });
  const judge = tagJudge({ name: 'llm', model: 'large' });
  const audit = async () => (await auditOne(context, FIRST_PULL, { judge })).audit;
  await audit();
  await correct(context, urlOf(gap), { is: 'matched', matches: [urlOf(typo)] });

  github.renamed = { 'acme/shop': 'acme/store' };
  github.pulls[0].repo = 'acme/store';
  await ensurePull(context, FIRST_PULL);
  const files = () =>
    ['shop', 'store'].map((name) => existsSync(join(dir, `audits/acme/${name}/1.json`)));
  const [read] = await collect(currentAudits(context));
  expect(files()).toEqual([true, false]);
  const renamed = await audit();
  expect([renamed, files()]).toEqual([read, [false, true]]);
  expect([renamed.pr, texts(renamed.matched)]).toEqual(['acme/store#1', ['{leak}', '{race}']]);
  expect([judge.asked.length, await collect(currentAudits(context))]).toEqual([1, [renamed]]);
  const removed = await removeCorrection(context, urlOf(gap).replace('shop', 'store'));
  expect(texts(removed.audit.matched)).toEqual(['{leak}']);
});

describe('seriousness', () => {
  const seriousIn = ({ gaps, matched }) =>
    texts([...gaps, ...matched].filter(({ serious }) => serious));

  it('is set either way, and outlasts a change between gap and match', async () => {
    const grave = person('{crash:critical}');
    const { fix, read } = await audited([grave]);
    await fix(gap, { serious: true });
    expect(seriousIn((await fix(grave, { serious: false })).audit)).toEqual(['{race}']);
    expect(read(FILE)).toMatch(/serious: true\n.*\n {4}serious: false\n/);
    const { audit } = await fix(gap, { is: 'matched', matches: [urlOf(typo)] });
    expect(audit.matched.at(-1)).toMatchObject({ text: '{race}', serious: true, corrected: true });
  });

  it('is refused for what is no finding', async () => {
    const { fix } = await audited();
    await expect(fix(praise, { serious: true })).rejects.toThrow(/Only a reviewer's finding/);
  });
});

it('takes a topic by its title, on the command line and in the file', async () => {
  const { fix, context, write, current } = await audited();
  const [first, second] = loadTaxonomy(context()).topics.filter(({ id, title }) => id !== title);
  expect((await fix(gap, { topic: first.title.toUpperCase() })).correction.topic).toBe(first.id);
  write({ [FILE]: `corrections:\n  - comment: ${urlOf(gap)}\n    topic: "${second.title}"\n` });
  expect((await current())[0].gaps[0].topic).toBe(second.id);
});

describe("a mark on a bot's finding", () => {
  const summary = (text) => sticky([runText(1, { High: text, Low: 'The name is unclear {name}' })]);
  const marked = (audit) =>
    agentFindingsIn(audit)
      .filter(({ corrected }) => corrected)
      .map(({ text, outcome }) => [text, outcome]);

  it('decides its outcome, whether or not a person raised it too', async () => {
    const { fix, context } = await audited();
    await fix(leak, { is: 'wrong' });
    await fix(leak, { is: 'useful' });
    const { audit } = await fix(typo, { is: 'wrong' });
    expect(marked(audit)).toEqual([
      ['Misspelt {typo}', 'disputed'],
      ['Leaks {leak}', 'endorsed'],
    ]);
    expect([audit.unapplied_corrections, await correctionCases(context())]).toEqual([[], []]);
  });

  it('names one finding of a summary, and follows it when its id changes', async () => {
    const post = summary('The cache is never cleared after a logout {cache}');
    const url = `https://github.com/acme/shop/pull/1#issuecomment-${post.id}`;
    const workspace = await audited([post]);
    const mark = (name) => correct(workspace.context(), name, { is: 'useful' });
    await expect(mark(url)).rejects.toThrow(/holds several findings/);
    const [before] = await workspace.current();
    const { id, text } = before.novel_findings.find((each) => each.text.includes('{cache}'));
    expect(marked((await mark(id)).audit)).toEqual([[text, 'endorsed']]);

    workspace.write({ [FILE]: workspace.read(FILE).replace(id.slice(-8), '0123abcd') });
    expect(marked((await workspace.current())[0])).toEqual([[text, 'endorsed']]);
    expect(marked((await removeCorrection(workspace.context(), url)).audit)).toEqual([]);
  });

  it("is refused on a person's comment, and named if the file has it there", async () => {
    const { fix, write, current } = await audited();
    await expect(fix(gap, { is: 'wrong' })).rejects.toThrow(/not a finding by a bot/);
    write({ [FILE]: `corrections:\n  - comment: ${urlOf(gap)}\n    is: wrong\n` });
    const [audit] = await current();
    expect(audit.unapplied_corrections).toMatchObject([{ reason: "it is no bot's finding here" }]);
    expect(audit.gaps[0]).toMatchObject({ text: '{race}', corrected: false });
  });
});

it('reaches the exported findings, and the cases for eval', async () => {
  const { fix, context } = await audited();
  await fix(gap, { serious: true, topic: 'concurrency' });
  await fix(typo, { is: 'wrong' });
  const lines = await collect(exportLines(context(), 'findings', 'jsonl'));
  expect(lines.map((line) => JSON.parse(line)).filter(({ corrected }) => corrected)).toMatchObject([
    { text: '{race}', topic: 'concurrency', serious: true, outcome: null },
    { text: 'Misspelt {typo}', topic: null, outcome: 'disputed' },
  ]);
  expect(await correctionCases(context())).toMatchObject([
    { task: 'finding', text: '{race}', topic: 'concurrency', serious: true },
  ]);
});

describe('undoing', () => {
  it('brings back what a ruling dropped', async () => {
    const { fix, context, read } = await audited();
    await fix(gap, { is: 'gap', serious: true, category: 'missing-ci-gate', note: 'Ours.' });
    const before = read(FILE);
    await undoCorrection(context(), await fix(gap, { is: 'no-finding' }));
    expect(read(FILE)).toBe(before);
  });

  it('keeps later edits, of the same comment too', async () => {
    const { fix, context, current } = await audited();
    const edit = await fix(match, { is: 'gap' });
    await fix(match, { serious: true });
    await fix(gap, { is: 'no-finding' });
    await undoCorrection(context(), edit);
    const [audit] = await current();
    expect(audit.matched).toMatchObject([{ text: '{leak}', serious: true }]);
    expect(texts(audit.gaps)).toEqual(['{typo?}']);
  });

  it('is refused where someone has since ruled otherwise', async () => {
    const { fix, context, read } = await audited();
    const edit = await fix(match, { is: 'gap' });
    await fix(match, { is: 'no-finding' });
    const before = read(FILE);
    await expect(undoCorrection(context(), edit)).rejects.toThrow(/changed that correction since/);
    expect(read(FILE)).toBe(before);
  });
});
