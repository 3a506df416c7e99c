import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { citedBy, readArms } from '../../src/replay/arms.js';
import { openCheckout } from '../../src/replay/checkout.js';
import { isolatedEnvironment } from '../../src/replay/isolation.js';
import { casePreparer } from '../../src/replay/prepare.js';
import { fetchCommits, findRevision } from '../../src/replay/revision.js';
import { silentReporter } from '../../src/util/reporter.js';
import { commitAll, git, writeHistory } from '../support/replay/history.js';
import { scratchDir, writeFiles } from '../support/scratch.js';

const GONE = 'f'.repeat(40);
const origin = (more) => ({
  repo: 'acme/shop',
  base_sha: null,
  base_ref: null,
  commits: [],
  ...more,
});
const laid = (path, text) => ({ path, content: text && Buffer.from(text), isExecutable: false });

function open(dir, more = {}) {
  const context = { cwd: dir, env: process.env, offline: true, reporter: silentReporter, ...more };
  return openCheckout(context, '.', scratchDir());
}

async function prepare(checkout, head, { files = [], prepareCase, pull = origin() } = {}) {
  const make = prepareCase ?? casePreparer(checkout, scratchDir(), process.env);
  return make(scratchDir(), await findRevision(checkout, pull, head), files);
}

/** A base with some files, and a PR on it that adds one. */
function onePull(files, changed = { 'new.ts': 'new\n' }) {
  const dir = scratchDir();
  const ids = commitAll(dir, [
    { name: 'base', files },
    { name: 'head', ref: 'pull/1/head', parents: ['base'], files: changed },
  ]);
  return { dir, ...ids };
}

const objectsIn = (repo) =>
  git(repo, 'cat-file', '--batch-all-objects', '--batch-check=%(objectname)').split('\n');
const reachedFrom = (repo, commit) =>
  git(repo, 'rev-list', '--objects', '--no-object-names', commit).split('\n').sort();
const snapshot = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((path) => [path, statSync(join(dir, path))])
    .filter(([, stats]) => stats.isFile())
    .map(([path, { size, mtimeMs }]) => [path, size, mtimeMs]);

describe('the repository of a run', () => {
  it('holds just what its head reaches, in whatever order the history was packed', async () => {
    const { checkout: dir, ids } = writeHistory(scratchDir(), { faulty: 3 });
    const checkout = await open(dir);
    const prepareCase = casePreparer(checkout, scratchDir(), process.env);
    for (const number of [2, 3, 1]) {
      const seen = ids[`seen ${number}`];
      const { repo, base, head } = await prepare(checkout, seen, { prepareCase });
      expect([base, head]).toEqual([ids[`merged ${number - 1}`], seen]);
      expect(objectsIn(repo)).toEqual(reachedFrom(dir, seen));
      expect([git(repo, 'remote'), git(repo, 'status', '--short')]).toEqual(['', '']);
      expect(git(repo, 'rev-parse', 'HEAD')).toBe(seen);
    }
  });

  it('keeps nothing of an earlier run, of a later commit or of what a reviewer did', async () => {
    const dir = scratchDir();
    const old = { 'same.txt': 'same\n', 'a.txt': 'old\n', out: { linkTo: '/' }, '.mcp.json': '{}' };
    const later = { 'a.txt': 'fix\n', 'later/b.txt': 'b\n', '.gitattributes': '* eol=crlf\n' };
    const ids = commitAll(dir, [
      { name: 'base', files: old },
      { name: 'early', ref: 'pull/1/head', parents: ['base'] },
      { name: 'late', ref: 'pull/2/head', parents: ['early'], files: later },
    ]);
    const checkout = await open(dir);
    const prepareCase = casePreparer(checkout, scratchDir(), process.env);
    const leftBehind = [{}, { 'same.txt': 'SAME\n' }, { 'later/.git/notes': 'mine' }];
    for (const [at, files] of leftBehind.entries()) {
      const first = await prepare(checkout, ids.late, {
        prepareCase,
        files: [laid('AGENTS.md', 'rule')],
      });
      writeFiles(first.repo, { ...files, '.git/notes': 'mine' });
      first.release();
      expect(existsSync(first.repo)).toBe(at > 0);

      const { repo, release } = await prepare(checkout, ids.early, { prepareCase });
      const names = readdirSync(repo).sort();
      expect(names).toEqual(['.git', 'a.txt', 'same.txt']);
      expect(names.slice(1).map((name) => readFileSync(join(repo, name), 'utf8'))).toEqual([
        'old\n',
        'same\n',
      ]);
      expect(existsSync(join(repo, '.git', 'notes'))).toBe(false);
      expect(objectsIn(repo)).toEqual(reachedFrom(dir, ids.early));
      expect(git(repo, 'status', '--short') + git(repo, 'fsck')).toBe('');
      release();
    }
  });

  it('has the files under test at base and head, and not in the diff', async () => {
    const old = { 'AGENTS.md': 'old\n', 'REVIEW.md': 'old\n', docs: { linkTo: '..' } };
    const { dir, head: seen } = onePull(old, { 'new.ts': 'new\n', 'AGENTS.md': 'edited\n' });
    const files = [
      laid('AGENTS.md', 'rule\n'),
      laid('REVIEW.md', null),
      laid('docs/a "b".md', 'x'),
    ];
    const { repo, base, head, diffFile } = await prepare(await open(dir), seen, { files });
    expect(readFileSync(join(repo, 'AGENTS.md'), 'utf8')).toBe('rule\n');
    expect(git(repo, 'show', `${base}:AGENTS.md`)).toBe('rule');
    expect(existsSync(join(repo, 'REVIEW.md'))).toBe(false);
    expect(readdirSync(join(repo, 'docs'))).toEqual(['a "b".md']);
    expect(git(repo, 'diff', '--name-only', `${base}...${head}`)).toBe('new.ts');
    expect(readFileSync(diffFile, 'utf8').trim()).toBe(git(repo, 'diff', 'HEAD~1'));
    expect(git(repo, 'status', '--short')).toBe('');
  });

  it("keeps old code's agent settings, and its links to elsewhere, off the disk", async () => {
    const hidden = [
      '.claude/settings.json',
      '.claude/skills/a/SKILL.md',
      'app/.claude/settings.json',
    ];
    hidden.push('.mcp.json', '.codex/config.toml', '.cursor/hooks.json', '.github/hooks/a.json');
    const shown = ['.claude/CLAUDE.md', '.cursor/BUGBOT.md', '.github/copilot-instructions.md'];
    const { dir, head } = onePull({
      ...Object.fromEntries([...hidden, ...shown].map((path) => [path, 'text'])),
      '.gemini': { linkTo: '.codex' },
      'AGENTS.md': { linkTo: '.claude/CLAUDE.md' },
      'REVIEW.md': { linkTo: join(scratchDir({ secret: 'key' }), 'secret') },
    });
    const files = [laid('.claude/skills/review/SKILL.md', 'mine')];
    const { repo } = await prepare(await open(dir), head, { files });
    const wanted = [...shown, 'AGENTS.md', files[0].path];
    const present = [...hidden, '.gemini', 'REVIEW.md', ...wanted].filter((path) =>
      existsSync(join(repo, path)),
    );
    expect(present).toEqual(wanted);
    expect(git(repo, 'status', '--short')).toBe('');
  });

  it.each([
    ['.github', 'hooks/a.json'],
    ['.github/hooks', 'a.json'],
    ['.vscode', 'mcp.json'],
  ])('does not let a link at %s bring settings in', async (link, setting) => {
    const linkTo = link.includes('/') ? '../elsewhere' : 'elsewhere';
    const { dir, head } = onePull({
      [link]: { linkTo },
      [`elsewhere/${setting}`]: 'text',
      'CLAUDE.md': { linkTo: '../out/findings.json' },
    });
    const { repo } = await prepare(await open(dir), head);
    expect(readdirSync(repo).sort()).toEqual(['.git', 'elsewhere', 'new.ts']);
  });

  it('has no folder of the old code on its PATH', () => {
    const [folder, PATH] = [scratchDir(), (...more) => more.join(delimiter)];
    const env = { PATH: PATH('.', 'node_modules/.bin', '', folder) };
    expect(isolatedEnvironment(env, folder).PATH).toBe(folder);
  });

  it("shows a change that the old code's attributes would hide", async () => {
    const { dir, head } = onePull({ '.gitattributes': '* -diff\n' });
    const { diffFile } = await prepare(await open(dir), head);
    expect(readFileSync(diffFile, 'utf8')).toContain('\n+new\n');
  });

  it.runIf(existsSync('/dev/shm'))(
    'can be made on another file system than the workspace',
    async () => {
      const { dir, head } = onePull({ 'a.txt': 'a\n' });
      const inMemory = mkdtempSync('/dev/shm/reviewgap-');
      onTestFinished(() => rmSync(inMemory, { recursive: true }));
      const checkout = await open(dir);
      const prepareCase = casePreparer(checkout, inMemory, process.env);
      const { repo } = await prepare(checkout, head, { prepareCase });
      expect(objectsIn(repo)).toEqual(reachedFrom(dir, head));
    },
  );

  it('can be made from a shallow clone', async () => {
    const { checkout: full, ids } = writeHistory(scratchDir(), { faulty: 3, clean: 0 });
    const dir = scratchDir();
    git(dir, 'clone', '--quiet', '--depth=5', pathToFileURL(full).href, '.');
    const pull = origin({ base_sha: ids['merged 2'] });
    const { repo } = await prepare(await open(dir), ids['seen 3'], { pull });
    expect(git(repo, 'log', '--format=%s')).toMatch(/^seen 3\nmerged 2/);
  });
});

describe("a PR's revision", () => {
  it('starts where the branch left its base, however it was merged', async () => {
    const dir = scratchDir();
    const ids = commitAll(dir, [
      { name: 'root' },
      { name: 'first', parents: ['root'] },
      { name: 'fast-forwarded', parents: ['first'] },
      { name: 'squashed', ref: 'pull/2/head', parents: ['fast-forwarded'] },
      { name: 'merged', ref: 'pull/3/head', parents: ['fast-forwarded'] },
      { name: 'pushed over', ref: 'old', parents: ['merged'] },
      { name: 'meanwhile', parents: ['fast-forwarded'] },
      { name: 'merge', parents: ['meanwhile', 'merged'] },
      { name: 'today', parents: ['merge'] },
    ]);
    const checkout = await open(dir);
    const baseOf = (name, more) =>
      findRevision(checkout, origin(more), ids[name]).then((found) => found.base ?? found);
    const commits = [{ sha: ids.first }, { sha: ids['fast-forwarded'] }];
    expect(await baseOf('squashed', { base_sha: GONE })).toBe(ids['fast-forwarded']);
    expect(await baseOf('merged', { base_sha: ids.today })).toBe(ids['fast-forwarded']);
    expect(await baseOf('pushed over', { commits: [{ sha: ids.merged }] })).toBe(
      ids['fast-forwarded'],
    );
    expect(await baseOf('fast-forwarded', { commits })).toBe(ids.root);
    expect(await baseOf('fast-forwarded')).toBe('base-unknown');
    expect(await baseOf('squashed', { base_ref: 'deleted' })).toBe('base-unknown');
  });

  it.each([
    ['a clone', []],
    ['a partial clone', ['--filter=blob:none']],
  ])('is fetched by id beside one that is gone, and %s is not written to', async (_, how) => {
    const server = onePull({ 'a.txt': 'a\n' });
    git(server.dir, 'config', 'uploadpack.allowFilter', 'true');
    const dir = scratchDir();
    git(dir, 'clone', '--quiet', ...how, pathToFileURL(server.dir).href, '.');
    const before = snapshot(dir);

    const offline = await open(dir);
    await fetchCommits(offline, 'acme/shop', [server.head]);
    expect(await findRevision(offline, origin(), server.head)).toBe('commit-gone');

    const online = await open(dir, { offline: false });
    await fetchCommits(online, 'acme/shop', [GONE, server.head, '--upload-pack=x']);
    expect(await findRevision(online, origin(), GONE)).toBe('commit-gone');
    expect(readFileSync(join((await prepare(online, server.head)).repo, 'new.ts'), 'utf8')).toBe(
      'new\n',
    );
    expect(snapshot(dir)).toEqual(before);
  });

  it('warns once if the remote is out of reach', async () => {
    const { dir } = onePull({ 'a.txt': 'a\n' });
    git(dir, 'remote', 'add', 'origin', join(dir, 'nowhere'));
    const warnings = [];
    const reporter = { ...silentReporter, warn: (text) => warnings.push(text) };
    await fetchCommits(await open(dir, { offline: false, reporter }), 'acme/shop', [
      GONE,
      'e'.repeat(40),
    ]);
    expect(warnings).toEqual([expect.stringContaining('cannot be fetched')]);
  });

  it('can do without a file that the copy lacks, unless the PR changes it', async () => {
    const many = Array.from({ length: 30 }, (_, at) => [`file ${at}`, `${at}\n`]);
    const { dir, head } = onePull(Object.fromEntries(many));
    const lose = (path) =>
      rmSync(
        join(dir, '.git/objects', git(dir, 'rev-parse', `${head}:${path}`).replace(/../, '$&/')),
      );
    const checkout = await open(dir);
    lose('file 7');
    const { repo } = await prepare(checkout, head);
    expect(['file 7', 'file 8'].map((path) => existsSync(join(repo, path)))).toEqual([false, true]);
    lose('new.ts');
    expect(await findRevision(checkout, origin(), head)).toBe('files-missing');
  });
});

describe('the two arms', () => {
  const files = {
    'AGENTS.md': 'one\n',
    'CLAUDE.md': { linkTo: 'AGENTS.md' },
    'app/REVIEW.md': 'app\n',
    'SHARED.md': { linkTo: process.execPath },
  };
  const texts = (arm) => arm.map(({ path, content }) => [path, content && String(content)]);

  it('follow links, and can add or delete a file', async () => {
    const { dir } = onePull(files);
    writeFiles(dir, { 'AGENTS.md': 'two\n', 'app/NEW.md': 'new\n' });
    rmSync(join(dir, 'app/REVIEW.md'));
    const given = ['../CLAUDE.md', 'NEW.md', 'REVIEW.md'];
    const { control, candidate } = await readArms(await open(dir), join(dir, 'app'), given, 'HEAD');
    expect(texts(control)).toEqual([
      ['AGENTS.md', 'one\n'],
      ['CLAUDE.md', 'one\n'],
      ['app/NEW.md', null],
      ['app/REVIEW.md', 'app\n'],
    ]);
    expect(texts(candidate)).toEqual([
      ['AGENTS.md', 'two\n'],
      ['CLAUDE.md', 'two\n'],
      ['app/NEW.md', 'new\n'],
      ['app/REVIEW.md', null],
    ]);
  });

  it('are refused if they cannot be compared', async () => {
    const { dir } = onePull(files);
    writeFiles(dir, { 'AGENTS.md': '\ufeffone\r\n' });
    const checkout = await open(dir);
    const read = (path, against = 'HEAD') => readArms(checkout, scratchDir(), [path], against);
    await expect(read('AGENTS.md')).rejects.toThrow('is the same in the working tree and at HEAD');
    await expect(read('AGENT.md')).rejects.toThrow('neither in the working tree nor at HEAD');
    await expect(read('SHARED.md')).rejects.toThrow('a link that leaves the checkout');
    await expect(read('app')).rejects.toThrow('is a folder');
    await expect(read('../AGENTS.md')).rejects.toThrow('not a file in the checkout');
    await expect(read('.git/config')).rejects.toThrow('not a file in the checkout');
    await expect(read('AGENTS.md', 'mian')).rejects.toThrow('"mian" is not a commit');
  });

  it('tell which PRs the new lines cite', () => {
    const old = 'See acme/shop#1.\n';
    const added = `[x](https://github.com/Acme/Shop/pull/2#discussion_r8), acme/shop#\u20603, (#4), PR 5, other/repo#6, 7 times, acme/shop/issues/20`;
    const isCited = citedBy({
      control: [laid('a', old)],
      candidate: [laid('a', Buffer.from(`\ufeff${old}${added}`, 'utf16le'))],
    });
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 20, 200];
    expect(numbers.filter((number) => isCited({ repo: 'acme/shop', number }))).toEqual([
      2, 3, 4, 5, 20,
    ]);
  });
});
