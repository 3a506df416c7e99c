import { type Command, Option } from 'commander';
import { REPORT_OPTIONS } from '../../pipeline/options.js';
import type { Context } from '../../workspace/context.js';
import { contextFor, type SharedFlags, withJudgeProgram, withShared } from '../options.js';
import { print, printJson } from '../output.js';
import { nextStep } from '../views/phrases.js';

interface ReportFlags extends SharedFlags {
  pending?: boolean;
}

export function registerReport(program: Command): void {
  const command = program
    .command('report')
    .description('gather, audit, and write a report (default: the period of the last gather)');
  withShared(command, ...REPORT_OPTIONS, 'dir', 'json', 'offline', 'apiUrl').addOption(
    new Option('--pending', 'only list the sampled PRs that a coding agent should judge'),
  );
  const judgeNothing = command.options.filter(
    ({ long }) => long === '--no-audit' || long === '--pending',
  );
  for (const option of judgeNothing) option.conflicts(['maxCalls', 'force']);
  withJudgeProgram(command).action(run);
}

async function run(_program: string[], flags: ReportFlags, command: Command): Promise<void> {
  // With --verify, these two say whose stored answers count.
  const naming = (['judge', 'model'] as const).find((name) => flags[name] !== undefined);
  if ((flags.pending || flags.existingOnly) && naming && flags.verify === undefined) {
    const flag = flags.pending ? '--pending' : '--no-audit';
    command.error(
      `error: option '${flag}' cannot be used with option '--${naming}', unless with '--verify'`,
    );
  }
  await (flags.pending ? printPending : printReport)(await contextFor(flags), flags);
}

async function printReport(context: Context, flags: ReportFlags): Promise<void> {
  const [{ mineReport }, { writeReport }, { rememberReport }, { reportView, reportWarnings }] =
    await Promise.all([
      import('../../pipeline/report/report.js'),
      import('../../pipeline/report/report-files.js'),
      import('../../pipeline/open/last-report.js'),
      import('../views/report.js'),
    ]);
  const mined = await mineReport(context, flags);
  const files = writeReport(context, mined);
  await rememberReport(context, flags, mined.figures.scope.period);
  for (const warning of reportWarnings(mined)) context.reporter.warn(warning);
  if (flags.json) printJson({ files, ...mined.figures });
  else print(reportView(mined.figures, files));
  if (!flags.json && mined.figures.funnel.audited > 0) {
    print([
      '',
      'You can check and correct it in your browser.',
      nextStep('open', { dir: flags.dir }),
    ]);
  }
  if (!mined.isComplete) process.exitCode = 1;
}

async function printPending(context: Context, flags: ReportFlags): Promise<void> {
  const [{ listPending }, { describeMissing }] = await Promise.all([
    import('../../pipeline/report/report.js'),
    import('../views/gather.js'),
  ]);
  const result = await listPending(context, flags);
  const problems = describeMissing(result.missing);
  for (const problem of problems) context.reporter.warn(problem);
  if (flags.json) printJson(result);
  else if (result.pending.length > 0) print(result.pending);
  else context.reporter.info('No sampled PR is waiting to be judged.');
  if (problems.length > 0) process.exitCode = 1;
}
