import type { Command } from 'commander';
import { contextFor, repeatable, type SharedFlags, withShared } from '../options.js';
import { print, printJson } from '../output.js';

interface SuggestFlags extends SharedFlags {
  format?: string;
  topic?: string[];
  minPrs?: string;
  limit?: string;
}

export function registerSuggest(program: Command): void {
  withShared(
    program.command('suggest'),
    'repos',
    'since',
    'until',
    'agents',
    'dir',
    'json',
    'offline',
    'apiUrl',
  )
    .description('draft rules, checks or tracking issues for recurring gaps; changes nothing')
    .option('--format <format>', 'agents (AGENTS.md, the default), copilot, coderabbit or issue')
    .addOption(repeatable('--topic <id>', 'only this topic'))
    .option('--min-prs <count>', 'the fewest PRs on which a topic recurs (default: 2)')
    .option('--limit <count>', 'the most topics to draft for (default: 8)')
    .action(run);
}

async function run(flags: SuggestFlags): Promise<void> {
  const { suggest } = await import('../../pipeline/suggest.js');
  const { suggestionView } = await import('../views/suggest.js');
  const suggestion = await suggest(await contextFor(flags), flags);
  const text = suggestionView(suggestion);
  if (flags.json) printJson({ ...suggestion, text });
  else if (text) print(text);
}
