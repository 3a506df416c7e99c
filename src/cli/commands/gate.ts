import type { Command } from 'commander';
import { contextFor, repeatable, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';
import { PR_HELP } from './feedback.js';

export function registerGate(program: Command): void {
  withShared(program.command('gate'), 'dir', 'json', 'offline', 'apiUrl')
    .description('tell whether a pull request is ready to merge; anything unknown fails')
    .argument('[pr]', PR_HELP)
    .option('--head <sha>', 'the commit that must be the head')
    .option('--fingerprint <digest>', 'the fingerprint that the feedback must still have')
    .addOption(
      repeatable('--ignore-check <name>', "in CI: the gate's own job, as JOB or 'WORKFLOW / JOB'"),
    )
    .option('--wait <duration>', 'poll this long while it is only waiting, such as 30m')
    .addHelpText('after', '\nExit: 0 ready, 1 blocked, 2 usage, 3 stale, 4 waiting, 5 unknown.')
    .action(run);
}

async function run(pr: string | undefined, flags: SharedFlags): Promise<void> {
  const { failedGate, gate } = await import('../../loop/gate/gate.js');
  const { GATE_EXITS } = await import('../../loop/gate/blockers.js');
  const { gateView } = await import('../views/gate.js');
  // A damaged configuration must not exit 1, which here means "blocked".
  const result = await contextFor(flags).then(
    (context) => gate(context, { ...flags, pr }),
    (error) => failedGate(error, { pr }),
  );
  if (flags.json) printJson(result);
  else print(gateView(result));
  process.exitCode = GATE_EXITS[result.state];
}
