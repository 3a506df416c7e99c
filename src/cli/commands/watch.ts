import type { Command } from 'commander';
import type { WatchEvent } from '../../loop/watch/pass.js';
import type { WatchOptions } from '../../loop/watch/settings.js';
import { UsageError } from '../../util/errors.js';
import { safeJson } from '../../util/text.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print } from '../output.js';

type WatchFlags = WatchOptions & Omit<SharedFlags, 'repo'>;

export function registerWatch(program: Command): void {
  withShared(program.command('watch'), 'dir', 'json', 'offline', 'apiUrl')
    .description('answer mentions on open pull requests with an agent: ask, answer or commit')
    .usage('[options] [-- command...]')
    .argument('[command...]', 'the agent and its arguments (default: watch.command)')
    .option('--repo <owner/name>', "the repository (default: this clone's)")
    .option('--mention <name>', 'the mention to answer to (default: @reviewgap)')
    .option('--interval <duration>', 'the time between polls (default: 60 seconds)')
    .option('--once', 'make one pass; exit 1 if anything failed')
    .option('--dry-run', 'list the triggers once, and run nothing')
    .action(run);
}

async function run(command: string[], { repo, ...flags }: WatchFlags): Promise<void> {
  // Else a repository given without --repo would be taken for the agent.
  if (command.length > 0 && !process.argv.includes('--')) {
    throw new UsageError(`"${command[0]}" is not an option.`, {
      hint: "Put -- before the agent's command, and --repo before a repository.",
    });
  }
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stopping.abort());
  const { watch } = await import('../../loop/watch/watch.js');
  const { watchLine } = await import('../views/watch.js');
  const context = await contextFor(flags);
  let count = 0;
  function report(event: WatchEvent): void {
    count += 1;
    print(flags.json ? safeJson(event) : watchLine(event));
  }
  const isClean = await watch(
    context,
    { ...flags, repo, command },
    { signal: stopping.signal, report },
  );
  if (!isClean) process.exitCode = 1;
  else if (count === 0 && !stopping.signal.aborted) context.reporter.info('Nothing is waiting.');
}
