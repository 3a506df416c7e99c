import type { Command } from 'commander';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerDemo(program: Command): void {
  const command = program
    .command('demo')
    .description('write a report on invented pull requests, with no token or network')
    .option('--dir <dir>', 'where to write', '.reviewgap/demo');
  withShared(command, 'json', 'offline').action(run);
}

async function run(flags: SharedFlags): Promise<void> {
  const [context, { runDemo }, { writeReport }, { reportView }] = await Promise.all([
    contextFor(flags),
    import('../../pipeline/demo.js'),
    import('../../pipeline/report/report-files.js'),
    import('../views/report.js'),
  ]);
  const figures = await runDemo(context);
  const files = writeReport(context, { figures, isComplete: true });
  if (flags.json) return printJson({ files, ...figures });
  print(['', ...reportView(figures, files), '', 'Next, in a checkout of your own: reviewgap init']);
}
