import { urlTarget } from './writes/targets.js';

/** The repository behind a remote of the checkout, if it has that remote. */
export type RemoteLookup = (name: string) => string | undefined;

/** Asks git only on the first look-up, because most commands need none. */
export function remotesOf(cwd: string): RemoteLookup {
  let lines: string[][] | undefined;
  return (name) => {
    lines ??= listRemotes(cwd);
    // Ours is what `origin` fetches from; any other remote matters only as a place to push to.
    const use = name === 'origin' ? '(fetch)' : '(push)';
    const [, url = ''] = lines.find((line) => line[0] === name && line[2] === use) ?? [];
    return urlTarget(url)[0];
  };
}

function listRemotes(cwd: string): string[][] {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { stdout } = spawnSync('git', ['remote', '-v'], { cwd, encoding: 'utf8' });
  return (stdout ?? '').split('\n').map((line) => line.split(/\s+/));
}
