import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { watch } from '../../../src/loop/watch/watch.js';
import { startCli } from '../cli.js';
import { contextAt } from '../github/context.js';
import { scratchDir, writeFiles } from '../scratch.js';
import { GIT_ENV, git } from './git.js';
import { serve } from './scenes.js';

const AGENT = fileURLToPath(new URL('./agent.cjs', import.meta.url));

/**
 * An open PR whose branch is in a real repository on disk, a clone of it, and the test server,
 * which reports whatever that branch's head is.
 */
export async function watchedPull(posts, { config = {}, branch = 'paging', ...parts } = {}) {
  const dir = scratchDir({ 'author/src/pager.ts': 'load(1);\n', 'author/.gitignore': '*.log\n' });
  const [remote, author, clone, runsFile] = ['remote', 'author', 'clone', 'runs'].map((name) =>
    join(dir, name),
  );
  git(dir, 'init', '--bare', '--initial-branch=main', remote);
  git(author, 'init');
  git(author, 'add', '.');
  git(author, 'commit', '-m', 'Load a page');
  git(author, 'push', remote, ...new Set(['HEAD:refs/heads/main', `HEAD:refs/heads/${branch}`]));
  git(dir, 'clone', remote, clone);
  writeFiles(clone, { 'reviewgap.config.json': { watch: config } });

  const head = () => readFileSync(join(remote, 'refs/heads', branch), 'utf8').trim();
  const repo = { default_branch: 'main', clone_url: remote };
  const source = Object.defineProperty({ ref: branch, repo }, 'sha', {
    get: head,
    enumerable: true,
  });
  const github = await serve(posts, { ...parts, pull: { head: source, ...parts.pull } });
  const env = { ...github.env, ...GIT_ENV };
  const command = (plan) => [process.execPath, AGENT, JSON.stringify(plan), runsFile];

  return {
    github,
    remote,
    clone,
    head,
    /** What the agent was given, run by run. */
    runs: () =>
      (existsSync(runsFile) ? readFileSync(runsFile, 'utf8').trim().split('\n') : []).map((line) =>
        JSON.parse(line),
      ),
    /** The subjects on the branch, newest first. */
    log: () => git(remote, 'log', '--format=%s', branch).split('\n'),
    /** The author pushes a commit. */
    push(subject) {
      git(author, 'commit', '--allow-empty', '-m', subject);
      git(author, 'push', remote, `HEAD:refs/heads/${branch}`);
    },
    /** One pass in this process, or with `once: false` as many as there are until `signal`. */
    async pass(plan, { signal = new AbortController().signal, ...options } = {}) {
      const context = contextAt(github, { dir: clone, env });
      const events = [];
      const all = { repo: 'acme/shop', once: true, command: command(plan), ...options };
      const isClean = await watch(context, all, { signal, report: (event) => events.push(event) });
      return {
        isClean,
        events,
        results: events.map(({ result }) => result),
        said: context.said.join('\n'),
      };
    },
    start: (plan, ...flags) =>
      startCli(['watch', '--repo', 'acme/shop', '--json', ...flags, '--', ...command(plan)], {
        cwd: clone,
        env,
      }),
  };
}
