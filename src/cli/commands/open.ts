import { type Command, InvalidArgumentError } from 'commander';
import { REPO_OPTIONS } from '../../pipeline/options.js';
import { messageOf } from '../../util/errors.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface OpenFlags extends SharedFlags {
  port?: number;
  /** False under `--no-browser`. */
  browser: boolean;
}

export function registerOpen(program: Command): void {
  const command = program
    .command('open')
    .description('serve the last report on this machine, with keys to correct and verify it')
    .option('--port <n>', 'the port to listen on (default: any that is free)', portNumber)
    .option('--no-browser', 'only print the address');
  withShared(
    command,
    'since',
    'until',
    ...REPO_OPTIONS,
    'agents',
    'sample',
    'baseline',
    'changedOn',
    'risk',
  )
    .option('--verify <percent>', 'the share of PRs to verify (default: enough for 20 PRs)')
    .option('--judge <name>', 'with --verify: whose stored answers to show (default: person)');
  withShared(command, 'dir', 'offline', 'json').action(run);
}

async function run(flags: OpenFlags): Promise<void> {
  const [{ openReport }, context] = await Promise.all([
    import('../../pipeline/open/open.js'),
    contextFor(flags),
  ]);
  const { url, port, close } = await openReport(context, flags);
  // A save that is under way finishes first.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => close().then(() => process.exit()));
  }
  if (flags.json) printJson({ url, port });
  else print(url);
  context.reporter.info('Only this machine can open that address. Press Ctrl-C to stop.');
  if (!flags.browser) return;
  const { launchBrowser } = await import('../../report/open/launch-browser.js');
  await launchBrowser(url).catch((error) =>
    context.reporter.warn(
      `No browser could be started (${messageOf(error)}). Open the address yourself.`,
    ),
  );
}

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number up to 65535.');
}
