import type { Command } from 'commander';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export const PR_HELP = "a URL, owner/repo#N or a number (default: this branch's)";

export function registerFeedback(program: Command): void {
  withShared(program.command('feedback'), 'dir', 'json', 'offline', 'apiUrl')
    .description("sort an open pull request's feedback into new, pending and handled")
    .argument('[pr]', `${PR_HELP}; a fragment picks one item`)
    .action(run);
}

async function run(pr: string | undefined, flags: SharedFlags): Promise<void> {
  const { feedbackOn } = await import('../../pipeline/feedback.js');
  const { feedbackView } = await import('../views/feedback.js');
  const context = await contextFor(flags);
  const { feedback, dropped } = await feedbackOn(context, { pr, dir: flags.dir });
  if (flags.debug) context.reporter.info(`Dropped ${dropped.length}: ${dropped.join(' ')}`);
  if (flags.json) printJson(feedback);
  else print(feedbackView(feedback));
}
