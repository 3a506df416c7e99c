import { CommanderError } from 'commander';
import { messageOf, ReviewgapError, UsageError } from '../util/errors.js';
import { printable } from '../util/text.js';
import { printJson } from './output.js';

const STRAY_WORD =
  'Put each value after its option, and quote one that holds a space, as in --since "2 weeks".';

/** The one place where an error becomes a message and an exit code. */
export function reportFailure(error: unknown, flags: { json: boolean; debug: boolean }): void {
  const failure = asFailure(error);
  const message = [failure.message, failure.hint].filter(Boolean).join('\n');
  process.exitCode = failure.exitCode;
  if (flags.json) printJson({ error: { code: failure.code, message } });

  if (error instanceof CommanderError) {
    // Commander has printed the message itself.
    if (failure.hint) process.stderr.write(`${failure.hint}\n`);
    return;
  }
  process.stderr.write(printable(`error: ${message}\n`));
  if (flags.debug) process.stderr.write(printable(stacksOf(error)));
}

function asFailure(error: unknown): ReviewgapError {
  if (error instanceof ReviewgapError) return error;
  if (error instanceof CommanderError) {
    const hint = error.code === 'commander.excessArguments' ? STRAY_WORD : undefined;
    return new UsageError(error.message.replace(/^error: /, ''), { hint });
  }
  return new ReviewgapError(messageOf(error), { hint: 'Run it again with --debug to see where.' });
}

// Only stacks: printing an error whole would print its request, and so its token.
function stacksOf(error: unknown): string {
  return error instanceof Error ? `${error.stack}\n${stacksOf(error.cause)}` : '';
}
