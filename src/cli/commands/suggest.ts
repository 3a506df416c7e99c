import { fstatSync } from 'node:fs';
import type { Command } from 'commander';
import { JUDGE_OPTIONS } from '../../pipeline/options.js';
import {
  contextFor,
  repeatable,
  type SharedFlags,
  withJudgeProgram,
  withShared,
} from '../options.js';
import { print, printJson } from '../output.js';

interface SuggestFlags extends SharedFlags {
  format?: string;
  topic?: string[];
  minPrs?: string;
  limit?: string;
}

export function registerSuggest(program: Command): void {
  const command = withShared(
    program.command('suggest'),
    'repos',
    'since',
    'until',
    'agents',
    ...JUDGE_OPTIONS,
    'dir',
    'json',
    'offline',
    'apiUrl',
  )
    .description('draft rules, checks or tracking issues for recurring gaps; changes nothing')
    .option(
      '--format <format>',
      'agents (Markdown for most bots, the default), copilot, coderabbit or issue',
    )
    .addOption(repeatable('--topic <id>', 'only this topic'))
    .option('--min-prs <count>', 'the fewest PRs on which a topic recurs (default: 2)')
    .option('--limit <count>', 'the most topics to draft for (default: 8)');
  withJudgeProgram(command).action((_program, flags) => run(flags));
}

async function run(flags: SuggestFlags): Promise<void> {
  const { suggest } = await import('../../pipeline/suggest.js');
  const { suggestionAdvice, suggestionView } = await import('../views/suggest.js');
  const context = await contextFor(flags);
  const suggestion = await suggest(context, flags);
  const text = suggestionView(suggestion);
  if (flags.json) printJson({ ...suggestion, text });
  else {
    // After `>> AGENTS.md`, the heading must not run on from that file's last line.
    if (text) print(isAppending() ? `\n${text}` : text);
    for (const line of suggestionAdvice(suggestion)) context.reporter.info(line);
  }
  if (suggestion.failed.length > 0) process.exitCode = 1;
}

function isAppending(): boolean {
  const output = fstatSync(process.stdout.fd);
  return output.isFile() && output.size > 0;
}
