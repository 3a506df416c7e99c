import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { summariseDiff } from '../../src/replay/diff.js';
import { chooseReviewer, PRESETS } from '../../src/replay/reviewers/choose-reviewer.js';
import { readContractOutput } from '../../src/replay/reviewers/contract.js';
import { scratchDir, writeFiles } from '../support/scratch.js';

const PATCH = `diff --git a/src/a b.ts b/src/a b.ts
--- a/src/a b.ts\t
+++ b/src/a b.ts\t
@@ -10,2 +10,3 @@ function f() {
 kept
+++ b/looks-like-a-header
 kept
diff --git a/new.ts b/new.ts
--- /dev/null
+++ b/new.ts
@@ -0,0 +1,2 @@
+new
+
diff --git a/old.ts b/old.ts
--- a/old.ts
+++ /dev/null
@@ -1 +0,0 @@
-old
`;
const FINDING = { file: 'new.ts', start_line: 1, end_line: 1, message: 'It leaks.' };
const CRASH = { exitCode: 2, failure: 'exited with code 2', stderr: 'No login.' };

/** A task whose program prints `stdout` and writes `file`. The calls of it are kept in `calls`. */
function taskWith({ file, stdout = '', files = {}, laidPaths = [], ...ending } = {}) {
  const [repo, folder] = [scratchDir(files), scratchDir()];
  if (file !== undefined) writeFiles(folder, { 'out.json': file });
  const printed = typeof stdout === 'string' ? stdout : JSON.stringify(stdout);
  const task = {
    ...{ repo, base: 'b', head: 'h', patch: PATCH, diff: summariseDiff(PATCH), laidPaths },
    ...{ diffFile: join(folder, 'diff.patch'), outFile: join(folder, 'out.json') },
    pull: { number: 7, title: 'A title', body: '' },
    ending: { exitCode: 0, failure: null, stdout: printed, stderr: '', ...ending },
    calls: [],
    async run(args, more) {
      task.calls.push({ args, ...more });
      return task.ending;
    },
  };
  return task;
}
const read = (task) => readContractOutput(task, task.ending);

it('reads the files, hunks and added lines of a diff', () => {
  const files = new Map([
    ['src/a b.ts', [{ first: 10, last: 12 }]],
    ['new.ts', null],
  ]);
  expect(summariseDiff(PATCH)).toEqual({ files, addedLines: 2 });
});

describe("ReviewBench's contract", () => {
  const pr = { pr_number: 7, head: 'h' };
  const sarifAt = (uri) => {
    const locations = [{ physicalLocation: { artifactLocation: { uri } } }];
    return { runs: [{ results: [{ message: { text: 'It leaks.' }, locations }] }] };
  };

  it.each(['file:///workspace/app/new.ts', '/new.ts', 'b/new.ts', '.\\new.ts'])(
    'finds the file that is named %s',
    (uri) => {
      const task = taskWith({ file: sarifAt(uri), files: { 'new.ts': 'new' } });
      expect(read(task)).toMatchObject([{ file: 'new.ts' }]);
    },
  );

  it('reads a findings file, even one saved with a BOM', () => {
    const file = `\ufeff${JSON.stringify({ pr, findings: [{ ...FINDING, producer: 'me' }] })}\r\n`;
    expect(read(taskWith({ file }))).toEqual([FINDING]);
    expect(read(taskWith({ file: { pr, findings: [] } }))).toEqual([]);
  });

  it.each([
    [{}, 'wrote no findings file'],
    [{ stdout: { findings: [] } }, 'wrote no findings file'],
    [{ file: '' }, 'is empty'],
    [{ file: '{"findings": [' }, 'not valid JSON'],
    [{ file: { pr } }, 'findings is missing'],
    [{ file: { pr, findings: [{ file: 'a' }] } }, 'message is missing'],
    [{ file: { pr: { ...pr, head: 'other' }, findings: [] } }, 'another PR or commit'],
    [{ file: { pr: { ...pr, pr_number: 8 }, findings: [] } }, 'another PR or commit'],
    [{ file: { pr, findings: [] }, ...CRASH }, 'exited with code 2. It said: No login.'],
    [{ file: '{', ...CRASH }, 'exited with code 2'],
    [{ file: { findings: [{ path: 'a', message: 'b' }] } }, 'file is missing'],
    [{ file: sarifAt('/elsewhere/unknown.ts') }, 'only on files outside'],
    [
      {
        file: {
          runs: [
            { results: [], invocations: [{ toolExecutionNotifications: [{ level: 'error' }] }] },
          ],
        },
      },
      'failed',
    ],
    [{ file: { runs: [] } }, 'runs is empty'],
    [{ file: { runs: [{}] } }, 'results is missing'],
    [
      { file: { runs: [{ results: [], invocations: [{ executionSuccessful: false }] }] } },
      'failed',
    ],
    [{ file: { runs: [{ results: [] }] }, exitCode: 1, failure: 'exited with code 1' }, 'code 1'],
  ])('takes %j for a failure', (output, message) => {
    expect(() => read(taskWith(output))).toThrow(message);
  });

  it("reads a linter's SARIF, as far as it is about the diff", () => {
    const task = taskWith({ exitCode: 1, failure: 'exited with code 1' });
    const result = (text, artifactLocation, startLine, more) => ({
      message: { text },
      locations: [{ physicalLocation: { artifactLocation, region: startLine && { startLine } } }],
      ...more,
    });
    const inNew = (text, more) => result(text, { uri: 'new.ts' }, 1, more);
    const run = {
      tool: {
        driver: { rules: [{ id: 'R1', messageStrings: { m: { text: '{0} is unused.' } } }] },
      },
      originalUriBaseIds: {
        ROOT: { uri: `file://${encodeURI(task.repo)}/` },
        SRC: { uri: 'src/', uriBaseId: 'ROOT' },
      },
      artifacts: [{ location: { uri: './new.ts' } }],
      results: [
        result('Under two bases.', { uri: 'a%20b.ts', uriBaseId: 'SRC' }, 11),
        result('On a whole file.', { index: 0 }),
        inNew('', { ruleId: 'R1', message: { id: 'm', arguments: ['x'] } }),
        inNew('Suppression refused.', { suppressions: [{ status: 'rejected' }] }),
        inNew('Suppressed.', { suppressions: [{ kind: 'inSource' }] }),
        inNew('Passed.', { kind: 'pass' }),
        result('On an old line.', { uri: 'src/a%20b.ts' }, 90),
        result('In another file.', { uri: 'other.ts' }, 1),
      ],
    };
    task.ending.stdout = JSON.stringify({ version: '2.1.0', runs: [run] });
    expect(read(task).map(({ file, start_line, message }) => [file, start_line, message])).toEqual([
      ['src/a b.ts', 11, 'Under two bases.'],
      ['new.ts', null, 'On a whole file.'],
      ['new.ts', 1, 'x is unused.'],
      ['new.ts', 1, 'Suppression refused.'],
    ]);
  });
});

describe('a preset', () => {
  const answer = { findings: [FINDING] };
  const comments = [{ path: 'new.ts', content: 'It leaks.', start_line: 1, end_line: 1 }];
  const reply = (content) => ({ type: 'assistant.message', data: { content } });
  const review = (name, task) => {
    const preset = PRESETS.find((each) => each.name === name);
    return preset.review(task, preset.args);
  };

  it.each([
    ['claude', { stdout: { is_error: false, result: '', structured_output: answer } }],
    ['claude', { stdout: [{ type: 'system' }, { result: JSON.stringify(answer) }] }],
    ['codex', { file: answer }],
    ['copilot', { stdout: reply(`Not {"findings": []}, but:\n${JSON.stringify(answer)}\nDone.`) }],
    ['ocr', { stdout: { status: 'complete', comments } }],
  ])('reads the findings of %s', async (name, output) => {
    expect(await review(name, taskWith(output))).toEqual([FINDING]);
  });

  it.each([
    [
      'claude',
      { stdout: { is_error: true, result: 'Please log in.' }, ...CRASH },
      'Please log in.',
    ],
    ['claude', { stdout: { result: 'Looks good.' } }, 'no list of findings'],
    ['codex', { file: 'Looks good.' }, 'not valid JSON'],
    ['copilot', { stdout: reply('Looks good.') }, 'no list of findings'],
    ['ocr', { stdout: { status: 'partial', comments } }, 'ended as "partial"'],
    ['ocr', CRASH, 'exited with code 2'],
  ])('never takes a failure of %s for a clean review', async (name, output, message) => {
    await expect(review(name, taskWith(output))).rejects.toThrow(message);
  });

  it('shows an agent the files under test, and the instructions above each changed file', async () => {
    const files = {
      'rules.txt': 'UNDER TEST',
      'src/AGENTS.md': 'NEARBY',
      'docs/AGENTS.md': 'FAR AWAY',
    };
    const task = taskWith({
      files,
      laidPaths: ['rules.txt', 'deleted.md'],
      stdout: { structured_output: answer },
    });
    await review('claude', task);
    expect(task.calls[0].input.match(/UNDER TEST|NEARBY|FAR AWAY|\+new/g)).toEqual([
      'NEARBY',
      'UNDER TEST',
      '+new',
    ]);
  });
});

describe('choosing a reviewer', () => {
  function setUp() {
    const cwd = scratchDir({
      'bin/claude': '',
      'bin/node': '',
      'bin/npx': '',
      'review.js': 'one',
      'main.py': '',
      'rules.yml': '',
    });
    for (const name of ['claude', 'node', 'npx']) chmodSync(join(cwd, 'bin', name), 0o755);
    const choose = (choice, env = {}, laid = []) =>
      chooseReviewer({ cwd, env: { PATH: join(cwd, 'bin'), ...env } }, choice, {
        root: cwd,
        paths: laid,
      });
    return { cwd, choose };
  }

  it("takes a script from the user's folder, and other paths from the old code", async () => {
    const { cwd, choose } = setUp();
    const task = taskWith({ file: { findings: [] } });
    const command = ['node', 'review.js', 'main.py', './main.py', '--also=./main.py'];
    await choose({ command }).review(task);
    expect(task.calls[0].args).toEqual([
      join(cwd, 'review.js'),
      'main.py',
      join(cwd, 'main.py'),
      `--also=${join(cwd, 'main.py')}`,
    ]);
  });

  it('gives each arm its own version of a file under test, however the command names it', async () => {
    const { cwd, choose } = setUp();
    const task = taskWith({ file: { findings: [] } });
    const command = ['bin/claude', 'rules.yml', `--rules=${join(cwd, 'rules.yml')}`];
    const reviewer = choose({ command }, {}, ['bin/claude', 'rules.yml']);
    await reviewer.review(task);
    expect([reviewer.program, ...task.calls[0].args]).toEqual([
      './bin/claude',
      './rules.yml',
      '--rules=./rules.yml',
    ]);
  });

  it('knows it for another once its script, settings or model change', () => {
    const { cwd, choose } = setUp();
    const own = (env) =>
      JSON.stringify(choose({ command: ['npx', 'node', join(cwd, 'review.js')] }, env).identity);
    const preset = (reviewerModel) =>
      JSON.stringify(choose({ reviewer: 'Claude', reviewerModel }).identity);
    const identities = [own(), own({ RB_CONFIG_MODEL: 'b' }), preset(), preset('b')];
    expect(own({ TERM: 'dumb' })).toBe(identities[0]);
    writeFileSync(join(cwd, 'review.js'), 'two');
    expect(new Set([...identities, own()]).size).toBe(5);
  });

  it.each([
    [{ reviewer: 'codex' }, 'codex is not on the PATH'],
    [{ reviewer: 'clod' }, 'no reviewer "clod"'],
    [{ command: ['./review.js'] }, 'missing or cannot be run'],
    [{ reviewer: 'claude', command: ['node'] }, 'not both'],
  ])('refuses %j', (choice, message) => expect(() => setUp().choose(choice)).toThrow(message));
});
