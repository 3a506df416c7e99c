import { type Command, Option } from 'commander';
import { VERDICTS } from '../../loop/markers.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';
import { PR_HELP } from './feedback.js';

interface ReplyFlags extends SharedFlags {
  verdict: string;
  body?: string;
  bodyFile?: string;
}

const HALF_DONE = 4;

export function registerReply(program: Command): void {
  withShared(program.command('reply'), 'dir', 'json', 'offline', 'apiUrl')
    .description('answer one item of feedback and resolve its thread; safe to repeat')
    .argument('[pr]', PR_HELP)
    .argument('[id]', 'the item as `feedback` prints it, such as discussion_r345; or give its URL')
    .requiredOption('--verdict <verdict>', VERDICTS.join(', '))
    .addOption(new Option('--body <text>', 'the answer').conflicts('bodyFile'))
    .option('--body-file <file>', 'a file with the answer, or - for standard input')
    .option('--match <text>', 'pick the item by a piece of its text, in place of its id')
    .option('--quote <text>', 'the words to quote (default: the first 300 characters)')
    .option('--commit <sha>', 'the pushed commit that holds the fix')
    .option('--head <sha>', 'refuse unless this is still the head')
    .option('--dry-run', 'check everything and show the comment, but write nothing')
    .addHelpText('after', '\nExit: 0 done, 1 nothing written, 2 usage, 3 head moved, 4 half done.')
    .action(run);
}

async function run(
  pr: string | undefined,
  id: string | undefined,
  flags: ReplyFlags,
): Promise<void> {
  const { readAnswerText } = await import('../../loop/reply/answer-text.js');
  const { reply } = await import('../../loop/reply/reply.js');
  const { replyView } = await import('../views/reply.js');
  const body = await readAnswerText(flags, process.stdin);
  const context = await contextFor(flags);
  const result = await reply(context, { ...flags, pr, id, body });
  if (flags.json) printJson(result);
  else print(replyView(result));
  if (!result.error) return;
  context.reporter.info(`error: ${result.error.message}`);
  process.exitCode = HALF_DONE;
}
