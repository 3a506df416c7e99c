import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { Argument, type Command, Option } from 'commander';
import type { ExportFormat, ExportSubject } from '../../pipeline/export.js';
import { contextFor, type SharedFlags, withShared } from '../options.js';

export function registerExport(program: Command): void {
  const command = program
    .command('export')
    .description('print what is stored, as JSON lines or CSV')
    .addArgument(new Argument('<subject>', 'what to print').choices(['prs', 'audits', 'findings']))
    .addOption(new Option('--format <format>', 'how').choices(['jsonl', 'csv']).default('jsonl'))
    .addOption(new Option('--json', 'the same as --format jsonl').conflicts('format'));
  withShared(command, 'since', 'until', 'repos', 'agents', 'dir', 'offline').action(run);
}

async function run(subject: ExportSubject, flags: SharedFlags & { format: ExportFormat }) {
  const { exportLines } = await import('../../pipeline/export.js');
  const lines = exportLines(await contextFor(flags), subject, flags.format, flags);
  // Excel reads a file as UTF-8 only after a BOM, which a program on a pipe does not expect.
  if (flags.format === 'csv' && startsAFile()) process.stdout.write('\ufeff');
  for await (const line of lines) {
    if (!process.stdout.write(line)) await once(process.stdout, 'drain');
  }
}

function startsAFile(): boolean {
  const output = fstatSync(process.stdout.fd);
  return output.isFile() && output.size === 0;
}
