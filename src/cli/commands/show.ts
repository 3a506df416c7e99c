import type { Command } from 'commander';
import { parsePullRef } from '../../model/pull-ref.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerShow(program: Command): void {
  const command = program
    .command('show')
    .description("print a pull request's timeline, with the class and findings of each item")
    .argument('<pr>', 'its URL, or owner/repo#N');
  withShared(command, 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(pr: string, flags: SharedFlags): Promise<void> {
  const ref = parsePullRef(pr);
  const { classifiedPull } = await import('../../pipeline/show.js');
  const pull = await classifiedPull(await contextFor(flags), ref);
  if (flags.json) printJson((await import('../../report/export/pull-json.js')).pullJson(pull));
  else print((await import('../views/show.js')).timelineView(pull));
}
