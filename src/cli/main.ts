import { CommanderError } from 'commander';
import { systemCodeOf } from '../util/errors.js';
import { reportFailure } from './failure.js';
import { createProgram } from './program.js';
import { tuneEngine } from './tune-engine.js';

tuneEngine();

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error) => {
  if (systemCodeOf(error) !== 'EPIPE') reportFailure(error, { json: false, debug: false });
  process.exit();
});

const args = process.argv.slice(2);
const ownArgs = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;

try {
  await createProgram().parseAsync(args, { from: 'user' });
} catch (error) {
  const shownHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!shownHelp) {
    reportFailure(error, { json: ownArgs.includes('--json'), debug: ownArgs.includes('--debug') });
  }
}
