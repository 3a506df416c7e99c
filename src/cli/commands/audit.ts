import { type Command, Option } from 'commander';
import { type PullRef, parsePullRef } from '../../model/pull-ref.js';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { contextFor, type SharedFlags, withJudgeProgram, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface AuditFlags extends SharedFlags {
  packet?: boolean;
  retro?: boolean;
  answers?: string;
}

export function registerAudit(program: Command): void {
  const packet = new Option('--packet', "print the evidence and the answer's schema, as JSON");
  const answers = new Option('--answers <file>', "audit with a coding agent's answers to a packet");
  const command = program
    .command('audit')
    .description('compare what people and review bots found on one pull request')
    .argument('<pr>', 'its URL, or owner/repo#N')
    .addOption(packet.conflicts(['answers', ...JUDGE_OPTIONS]))
    .option('--retro', "with --packet: the retro's packet, once the comparison is answered")
    .addOption(answers.conflicts([...JUDGE_OPTIONS]));
  withShared(command, 'force', ...JUDGE_OPTIONS, 'agents');
  withJudgeProgram(withShared(command, 'dir', 'offline', 'apiUrl', 'json')).action(run);
}

async function run(pr: string, _program: string[], flags: AuditFlags): Promise<void> {
  if (flags.retro && !flags.packet) throw new UsageError('--retro goes with --packet.');
  const ref = parsePullRef(pr);
  const context = await contextFor(flags);
  if (flags.packet) {
    const { packetFor } = await import('../../pipeline/audit/packet.js');
    return printJson(await packetFor(context, ref, flags.retro ? 'retro' : 'comparison', flags));
  }
  const { status, audit, file } = await auditAsAsked(context, ref, flags);
  if (flags.json) return printJson(audit);
  const { auditView } = await import('../views/audit.js');
  const where = status === 'fresh' ? `Wrote ${file}` : `Reused ${file} (--force judges again)`;
  print([...auditView(audit), '', where]);
}

async function auditAsAsked(context: Context, ref: PullRef, flags: AuditFlags) {
  const { agents, answers, force, judge, judgeCommand, model, maxCalls } = flags;
  if (answers !== undefined) {
    const { auditWithAnswers } = await import('../../pipeline/audit/packet.js');
    return auditWithAnswers(context, ref, answers, { agents, force });
  }
  const { auditOne } = await import('../../pipeline/audit/audit.js');
  return auditOne(context, ref, { agents, force, judge, judgeCommand, model, maxCalls });
}
