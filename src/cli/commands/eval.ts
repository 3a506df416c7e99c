import type { Command } from 'commander';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import { counted } from '../../util/text.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

export function registerEval(program: Command): void {
  const command = program
    .command('eval')
    .description('measure a judge on labelled cases')
    .argument('<file>', 'cases, one JSON object a line');
  withShared(command, ...JUDGE_OPTIONS, 'dir', 'offline', 'json').action(run);
}

async function run(file: string, flags: SharedFlags): Promise<void> {
  const [{ evaluate }, { evalView }] = await Promise.all([
    import('../../pipeline/eval.js'),
    import('../views/eval.js'),
  ]);
  const context = await contextFor(flags);
  const evaluation = await evaluate(context, file, flags);
  if (flags.json) printJson(evaluation);
  else print(evalView(evaluation));

  const failure = evaluation.cases.find(({ predicted }) => predicted === null);
  if (!failure) return;
  const count = counted(evaluation.failed, 'case');
  context.reporter.warn(`The judge failed on ${count}, left out of the metrics. ${failure.reason}`);
  process.exitCode = 1;
}
