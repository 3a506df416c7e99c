import type { Command } from 'commander';
import { GATHER_OPTIONS } from '../../pipeline/options.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerGather(program: Command): void {
  const command = program
    .command('gather')
    .description('store the pull requests that closed in a period (default: 1 week)');
  withShared(command, ...GATHER_OPTIONS, 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(flags: SharedFlags): Promise<void> {
  const [context, { gather }, { isComplete }] = await Promise.all([
    contextFor(flags),
    import('../../pipeline/gather.js'),
    import('../../gather/gather-result.js'),
  ]);
  const result = await gather(context, flags);
  // Only now, because it loads the classifier, which would hold up the first request.
  const view = await import('../views/gather.js');
  for (const warning of view.gatherWarnings(result)) context.reporter.warn(warning);
  if (flags.json) printJson(view.gatherJson(result));
  else print(view.gatherSummary(result, flags));
  if (!isComplete(result.missing)) process.exitCode = 1;
}
