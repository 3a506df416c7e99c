import { type Command, Option } from 'commander';
import type { ReportOptions } from '../../pipeline/report-prepare.js';
import type { Context } from '../../workspace/context.js';
import { type JudgeFlags, withLlmOptions } from '../judge-options.js';
import { contextFor, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface Flags extends JudgeFlags {
  sample?: string;
  baseline?: string;
  audit: boolean;
  pending?: boolean;
  force?: boolean;
  refresh?: boolean;
  maxWait?: string;
}

const AUDIT_FLAGS = ['judge', 'model', 'maxCalls', 'force'];

export function registerReport(program: Command): void {
  const noAudit = new Option('--no-audit', 'mine the audits that exist, and judge nothing');
  const pending = new Option('--pending', 'only list the sampled PRs that no coding agent audited');
  const command = program
    .command('report')
    .description('gather, audit, and write a report (default: the scope of the last gather)');
  withShared(command, 'since', 'until', 'repo', 'org', 'include', 'exclude', 'agent', 'judge');
  withLlmOptions(command)
    .option('--sample <percent>', 'the percentage of PRs to audit (default: 100)')
    .option('--baseline <period>', 'compare with: previous, none or FROM..TO')
    .option('--force', 'judge again, even over current audits by a better judge')
    .addOption(noAudit.conflicts(AUDIT_FLAGS))
    .addOption(pending.conflicts(AUDIT_FLAGS));
  withShared(command, 'refresh', 'maxWait', 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(flags: Flags): Promise<void> {
  const context = await contextFor(flags);
  const options = { ...flags, repos: flags.repo, agents: flags.agent, existingOnly: !flags.audit };
  await (flags.pending ? printPending : printReport)(context, options, flags);
}

async function printReport(context: Context, options: ReportOptions, flags: Flags): Promise<void> {
  const [{ mineScope }, { writeReport }, { reportView, reportWarnings }] = await Promise.all([
    import('../../pipeline/report.js'),
    import('../../pipeline/report-files.js'),
    import('../views/report.js'),
  ]);
  const mined = await mineScope(context, options);
  const files = writeReport(context, mined.figures);
  for (const warning of reportWarnings(mined)) context.reporter.warn(warning);
  if (flags.json) printJson({ files, ...mined.figures });
  else print(reportView(mined.figures, files));
  if (!mined.isComplete) process.exitCode = 1;
}

async function printPending(context: Context, options: ReportOptions, flags: Flags): Promise<void> {
  const [{ listPending }, { describeMissing }] = await Promise.all([
    import('../../pipeline/report.js'),
    import('../views/gather.js'),
  ]);
  const result = await listPending(context, options);
  const problems = describeMissing(result.missing);
  for (const problem of problems) context.reporter.warn(problem);
  if (flags.json) printJson(result);
  else if (result.pending.length > 0) print(result.pending);
  else context.reporter.info('No sampled PR is waiting for a coding agent.');
  if (problems.length > 0) process.exitCode = 1;
}
