import { UNKNOWN } from './shell/expand.js';
import { urlTarget } from './writes/targets.js';

/** The repository behind a remote of the checkout at `folder`, if it has that remote. */
export type RemoteLookup = (name: string, folder?: string) => string | undefined;

/** Asks git only on the first look-up in a folder, because most commands need none. */
export function remotesOf(cwd: string): RemoteLookup {
  const listed = new Map<string, string[][]>([[UNKNOWN, []]]);
  return (name, folder = cwd) => {
    const lines = listed.get(folder) ?? listRemotes(folder);
    listed.set(folder, lines);
    // Ours is what `origin` fetches from; any other remote matters only as a place to push to.
    const use = name === 'origin' ? '(fetch)' : '(push)';
    const [, url = ''] = lines.find((line) => line[0] === name && line[2] === use) ?? [];
    return urlTarget(url)[0];
  };
}

/** Not by execa, which takes longer to load than the guard, run before every command, may take. */
function listRemotes(folder: string): string[][] {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { stdout } = spawnSync('git', ['-C', folder, 'remote', '-v'], { encoding: 'utf8' });
  return (stdout ?? '').split('\n').map((line) => line.split(/\s+/));
}
