import { type Command, Option } from 'commander';
import type { Context } from '../workspace/context.js';

/** Each flag that several commands take is declared once, here. */
const SHARED_OPTIONS = {
  dir: () => new Option('--dir <dir>', 'the workspace (default: the nearest, else .reviewgap)'),
  json: () => new Option('--json', 'print the result as JSON'),
  offline: () => new Option('--offline', 'use no network at all'),
  apiUrl: () => new Option('--api-url <url>', "GitHub's REST API (default: GITHUB_API_URL)"),
  repo: () => repeatable('--repo <owner/name>', 'a repository'),
  org: () => new Option('--org <name>', "all of an organisation's or user's repositories"),
  include: () => repeatable('--include <glob>', 'with --org: only these repositories'),
  exclude: () => repeatable('--exclude <glob>', 'with --org: not these repositories'),
  since: () => new Option('--since <when>', 'start of the period: "2 weeks", 14d or a date'),
  until: () => new Option('--until <when>', 'end of the period; a date includes that day'),
  refresh: () => new Option('--refresh', 'read every PR of the period again, changed or not'),
  maxWait: () =>
    new Option(
      '--max-wait <time>',
      'the longest wait for a rate limit (default: 65m; 2m with no token)',
    ),
  agent: () => repeatable('--agent <id>', 'only this review bot'),
  judge: () => new Option('--judge <name>', 'local (default) or llm'),
};

export interface SharedFlags {
  dir?: string;
  json?: boolean;
  offline?: boolean;
  apiUrl?: string;
  debug?: boolean;
  repo?: string[];
  org?: string;
  include?: string[];
  exclude?: string[];
  since?: string;
  until?: string;
  agent?: string[];
  judge?: string;
}

/** Adds the named shared flags to a command, and `--debug`. */
export function withShared(command: Command, ...names: (keyof typeof SHARED_OPTIONS)[]): Command {
  for (const name of names) command.addOption(SHARED_OPTIONS[name]());
  const hasDebug = command.options.some(({ long }) => long === '--debug');
  return hasDebug ? command : command.option('--debug', 'show the stack of an error');
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser(
    (value, earlier: string[] | undefined) => [...(earlier ?? []), value],
  );
}

/** Loaded on demand, so that `--help` pays for neither the configuration nor its schema. */
export async function contextFor(flags: SharedFlags): Promise<Context> {
  const [{ createContext }, { terminalReporter }] = await Promise.all([
    import('../workspace/context.js'),
    import('./terminal-reporter.js'),
  ]);
  const { dir, offline, apiUrl } = flags;
  return createContext({ dir, offline, apiUrl, reporter: terminalReporter(process.stderr) });
}
