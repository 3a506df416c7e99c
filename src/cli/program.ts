import { Command } from 'commander';
import { packageVersion } from '../util/package-files.js';
import { registerAudit } from './commands/audit.js';
import { registerCorrect } from './commands/correct.js';
import { registerDemo } from './commands/demo.js';
import { registerDoctor } from './commands/doctor.js';
import { registerEval } from './commands/eval.js';
import { registerExport } from './commands/export.js';
import { registerFeedback } from './commands/feedback.js';
import { registerGate } from './commands/gate.js';
import { registerGather } from './commands/gather.js';
import { registerGuard } from './commands/guard.js';
import { registerInit } from './commands/init.js';
import { registerOpen } from './commands/open.js';
import { registerReplay } from './commands/replay.js';
import { registerReply } from './commands/reply.js';
import { registerReport } from './commands/report.js';
import { registerShow } from './commands/show.js';
import { registerSuggest } from './commands/suggest.js';
import { registerTaxonomy } from './commands/taxonomy.js';
import { registerWatch } from './commands/watch.js';

// A command's file declares its flags and imports its work only when it runs.
const COMMANDS: ((program: Command) => void)[] = [
  registerDemo,
  registerInit,
  registerDoctor,
  registerGather,
  registerAudit,
  registerReport,
  registerOpen,
  registerShow,
  registerExport,
  registerCorrect,
  registerEval,
  registerTaxonomy,
  registerSuggest,
  registerReplay,
  registerFeedback,
  registerReply,
  registerGate,
  registerGuard,
  registerWatch,
];

export function createProgram(): Command {
  const program = new Command('reviewgap')
    .description('Find what your human reviewers caught and your AI review bots missed.')
    .version(packageVersion())
    .enablePositionalOptions()
    .exitOverride();
  for (const register of COMMANDS) register(program);
  // Set last, because a command inherits the settings that were made before it.
  return program.showHelpAfterError(
    'Options go after the command. `reviewgap --help` lists the commands.',
  );
}
