import { type Command, Option } from 'commander';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import { counted } from '../../util/text.js';
import { contextFor, type SharedFlags, withJudgeProgram, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface EvalFlags extends SharedFlags {
  packet?: boolean;
  answers?: string;
}

export function registerEval(program: Command): void {
  const packet = new Option('--packet', 'print the cases without their labels, for a coding agent');
  const answers = new Option('--answers <file>', "score a coding agent's answers to that packet");
  const command = program
    .command('eval')
    .description('measure a judge on labelled cases')
    .argument('<file>', 'cases, one JSON object a line')
    .addOption(packet.conflicts(['answers', ...JUDGE_OPTIONS]))
    .addOption(answers.conflicts([...JUDGE_OPTIONS]));
  withJudgeProgram(withShared(command, ...JUDGE_OPTIONS, 'dir', 'offline', 'json')).action(run);
}

async function run(file: string, _program: string[], flags: EvalFlags): Promise<void> {
  const [{ evalPacket, evaluate, evaluateAnswers }, { evalView }] = await Promise.all([
    import('../../pipeline/eval.js'),
    import('../views/eval.js'),
  ]);
  const context = await contextFor(flags);
  if (flags.packet) return printJson(evalPacket(context, file));
  const evaluation =
    flags.answers === undefined
      ? await evaluate(context, file, flags)
      : evaluateAnswers(context, file, flags.answers);
  if (flags.json) printJson(evaluation);
  else print(evalView(evaluation));

  const failure = evaluation.cases.find(({ predicted }) => predicted === null);
  if (!failure) return;
  const count = counted(evaluation.failed, 'case');
  context.reporter.warn(`The judge failed on ${count}, left out of the metrics. ${failure.reason}`);
  process.exitCode = 1;
}
