import { execFileSync } from 'node:child_process';
import { scratchDir } from '../scratch.js';

/** Git without the developer's own settings. */
export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
};

export function git(cwd, ...args) {
  const who = ['-c', 'user.name=pr-author', '-c', 'user.email=pr-author@example.com'];
  const env = GIT_ENV;
  return execFileSync('git', [...who, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

/** An empty checkout whose `origin` is on GitHub by name only: nothing is fetched. */
export function checkoutOf(repo, branch = 'paging', files = {}) {
  const dir = scratchDir(files);
  git(dir, 'init', '--initial-branch', branch);
  git(dir, 'remote', 'add', 'origin', `https://github.com/${repo}.git`);
  return dir;
}
