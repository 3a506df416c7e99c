import type { Command } from 'commander';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerInit(program: Command): void {
  const command = program
    .command('init')
    .description('find the repository and its review bots, and write a configuration');
  withShared(command, 'repo', 'org', 'include', 'exclude');
  withShared(command, 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(flags: SharedFlags): Promise<void> {
  const { init } = await import('../../pipeline/init.js');
  const result = await init(await contextFor(flags), { ...flags, repos: flags.repo });
  if (flags.json) printJson(result);
  else print((await import('../views/init.js')).initView(result, flags));
}
