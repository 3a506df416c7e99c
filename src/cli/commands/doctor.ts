import type { Command } from 'commander';
import type { DoctorCheck } from '../../pipeline/doctor/check.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

const [STATUS_WIDTH, NAME_WIDTH] = [9, 15];

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('check Node, the workspace, the judge, the token and access, and say what to fix');
  withShared(command, 'repos', 'org', 'judge', 'dir', 'json', 'offline', 'apiUrl').action(run);
}

async function run(flags: SharedFlags): Promise<void> {
  const { diagnose } = await import('../../pipeline/doctor/doctor.js');
  const checks = await diagnose(() => contextFor(flags), flags);
  const ok = checks.every(({ status }) => status !== 'failed');
  if (flags.json) printJson({ ok, checks });
  else print(checks.flatMap(checkLines));
  if (!ok) process.exitCode = 1;
}

function checkLines({ status, name, message, hint }: DoctorCheck): string[] {
  const lead = `${status.padEnd(STATUS_WIDTH)}${name.padEnd(NAME_WIDTH)}`;
  return [`${lead}${message}`, ...(hint ? [`${' '.repeat(lead.length)}${hint}`] : [])];
}
