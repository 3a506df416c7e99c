import type { Command } from 'commander';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface GatherFlags extends SharedFlags {
  from?: string;
  refresh?: boolean;
  maxWait?: string;
}

export function registerGather(program: Command): void {
  const command = program
    .command('gather')
    .description('store the pull requests that closed in a period (default: 1 week)');
  withShared(
    command,
    'since',
    'until',
    'repo',
    'org',
    'include',
    'exclude',
    'refresh',
    'maxWait',
    'dir',
    'json',
    'offline',
    'apiUrl',
  )
    .option('--from <dir>', 'import PR files in place of reading GitHub')
    .action(run);
}

async function run(flags: GatherFlags): Promise<void> {
  const [context, { gather }, { isComplete }] = await Promise.all([
    contextFor(flags),
    import('../../pipeline/gather.js'),
    import('../../gather/gather-result.js'),
  ]);
  const result = await gather(context, { ...flags, repos: flags.repo });
  // Only now, because it loads the classifier, which would hold up the first request.
  const view = await import('../views/gather.js');
  for (const warning of view.gatherWarnings(result)) context.reporter.warn(warning);
  if (flags.json) printJson(view.gatherJson(result));
  else print(view.gatherSummary(result, flags));
  if (!isComplete(result.missing)) process.exitCode = 1;
}
