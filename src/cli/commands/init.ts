import type { Command } from 'commander';
import { REPO_OPTIONS } from '../../pipeline/options.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerInit(program: Command): void {
  const command = program
    .command('init')
    .description('find the repository and its review bots, and write a configuration');
  withShared(command, ...REPO_OPTIONS);
  withShared(command, 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(flags: SharedFlags): Promise<void> {
  const { init } = await import('../../pipeline/init/init.js');
  const result = await init(await contextFor(flags), flags);
  if (flags.json) printJson(result);
  else print((await import('../views/init.js')).initView(result, flags));
}
