import { type Command, Option } from 'commander';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import type { ReplayOptions } from '../../pipeline/replay/replay.js';
import { foldName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import {
  contextFor,
  positiveInteger,
  repeatable,
  type SharedFlags,
  withShared,
} from '../options.js';
import { print, printJson } from '../output.js';

type ReplayFlags = SharedFlags & ReplayOptions & { list?: boolean; failOn?: 'worse' };

export function registerReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('run a reviewer again on past misses, with and without a change to its rules')
    .usage('[options] [-- program args...]')
    .argument(
      '[program...]',
      "a reviewer of your own, which speaks ReviewBench's contract or SARIF",
    )
    .option('--reviewer <name>', 'a preset: claude, codex, copilot or ocr')
    .option('--reviewer-model <name>', "the preset's model")
    .addOption(repeatable('--with <path>', "test the working tree's version of this file"))
    .option('--against <ref>', "where the control's version comes from (default: HEAD)")
    .option('--checkout <dir>', 'a clone of the repository (default: the present folder)')
    .addOption(repeatable('--topic <id>', 'only misses on this topic'))
    .option('--limit <count>', 'take this many cases, at random', positiveInteger)
    .option('--seed <text>', 'picks another random set of cases (default: 1)')
    .option('--forks', "also take forks' unmerged PRs")
    .option('--unreviewed', 'also take what people found where no bot looked')
    .option('--no-description', "hide each PR's description, which may have been edited since")
    .option(
      '--repeats <count>',
      'how many times each arm reviews each commit (default: 1)',
      positiveInteger,
    )
    .option('--max-runs <count>', 'the most new runs to make (default: 200)', positiveInteger)
    .option('--timeout <time>', 'how long one run may take (default: 30m)')
    .option('--concurrency <count>', 'the most runs at once (default: 2)', positiveInteger)
    .option('--no-cache', 'make every run again')
    .addOption(
      repeatable('--judge-command <word>', 'for --judge command: its program, then each argument'),
    )
    .option('--list', 'show the cases and the number of runs, and run nothing')
    .addOption(new Option('--fail-on <verdict>', 'exit with 1 on this verdict').choices(['worse']));
  withShared(command, 'since', 'until', 'repos', 'agents', ...JUDGE_OPTIONS);
  withShared(command, 'dir', 'offline', 'apiUrl', 'json').action(run);
}

async function run(command: string[], flags: ReplayFlags): Promise<void> {
  checkFlags(command, flags);
  const context = await contextFor(flags);
  checkJudgeCommand(flags.judge ?? context.workspace.config.judge, flags);
  const options = { ...flags, command };
  const [{ listPlan, summarise }, { listView, replayView }] = await Promise.all([
    import('../../pipeline/replay/summary.js'),
    import('../views/replay.js'),
  ]);
  if (flags.list) {
    const { planReplay } = await import('../../pipeline/replay/plan.js');
    const listed = listPlan(await planReplay(context, options));
    return flags.json ? printJson(listed) : print(listView(listed));
  }
  const { replay } = await import('../../pipeline/replay/replay.js');
  const result = await replay(context, options);
  const summary = summarise(result);
  if (flags.json) printJson(summary);
  else print(replayView(result, summary));
  if (summary.cases.failed > 0 || summary.verdict === flags.failOn) process.exitCode = 1;
}

/** Other commands take the judge's program after `--`. Here that is the reviewer's place. */
function checkJudgeCommand(judge: ReplayFlags['judge'], { judgeCommand, list }: ReplayFlags): void {
  if (list || judgeCommand || foldName(String(judge)) !== 'command') return;
  throw new UsageError(
    'The command judge needs a program, and in a replay -- names the reviewer.',
    {
      hint: 'Give the judge word by word: --judge-command node --judge-command judge.js',
    },
  );
}

function checkFlags(command: string[], flags: ReplayFlags): void {
  // In `--with A.md B.md`, the second file must not be run as a program.
  if (command.length > 0 && process.argv.at(-command.length - 1) !== '--') {
    throw new UsageError(`"${command[0]}" belongs to no option.`, {
      hint: 'Give --with once for each file, and put your own reviewer last, after --.',
    });
  }
  if (!flags.list && flags.reviewer === undefined && command.length === 0) {
    throw new UsageError('No reviewer was named.', {
      hint: 'Add --reviewer claude, codex, copilot or ocr, or a program of your own after --.',
    });
  }
  if (flags.failOn && !flags.with) {
    throw new UsageError('--fail-on needs --with, since one arm has nothing to be worse than.');
  }
}
