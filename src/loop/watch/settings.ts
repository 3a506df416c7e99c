import { resolve } from 'node:path';
import { locateRepo, parseRepoName, type RepoLocation } from '../../model/repo-name.js';
import { parseSeconds } from '../../util/duration.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { checkoutRepo } from '../../workspace/git-remote.js';

export interface WatchOptions {
  repo?: string | undefined;
  mention?: string | undefined;
  interval?: string | undefined;
  once?: boolean | undefined;
  dryRun?: boolean | undefined;
  command?: string[] | undefined;
}

export interface WatchSettings extends RepoLocation {
  /** Without its `@`. */
  mention: string;
  intervalMs: number;
  /** Empty only in a dry run. */
  command: string[];
  timeoutMs: number;
  /** In lower case. */
  allowUsers: string[];
  forks: boolean;
}

/** A timer that is set for much longer fires at once. */
const LONGEST_SECONDS = 7 * 24 * 3600;

/** Read once, so that nothing checked out later can change what runs or for whom. */
export function watchSettings({ workspace, cwd }: Context, options: WatchOptions): WatchSettings {
  const configured = workspace.config.watch ?? {};
  const [program, ...args] = options.command?.length ? options.command : (configured.command ?? []);
  if (!program && !options.dryRun) {
    throw new UsageError('There is no agent to run.', {
      hint: 'Give its command after --, or as "watch": {"command": [...]} in the configuration.',
    });
  }
  return {
    ...repoToWatch(options.repo, cwd),
    mention: parseMention(options.mention ?? '@reviewgap'),
    intervalMs: parseMilliseconds(options.interval ?? 60, '--interval'),
    // Left relative, the path would name a file of the pull request.
    command: program ? [/[\\/]/.test(program) ? resolve(cwd, program) : program, ...args] : [],
    timeoutMs: parseMilliseconds(configured.timeout ?? '15m', 'watch.timeout'),
    allowUsers: (configured.allowUsers ?? []).map((login) => login.replace(/^@/, '').toLowerCase()),
    forks: configured.forks ?? false,
  };
}

function repoToWatch(named: string | undefined, cwd: string): RepoLocation {
  const checkout = checkoutRepo(cwd);
  if (named !== undefined) {
    return { repo: parseRepoName(named), host: locateRepo(named)?.host ?? checkout?.host ?? null };
  }
  if (checkout) return checkout;
  throw new UsageError('No remote here names a GitHub repository.', {
    hint: 'Run it in a clone of the repository, or give --repo owner/name.',
  });
}

function parseMention(text: string): string {
  const [, name] = /^@?([a-z\d][\w-]*(?:\/[\w-]+)?)$/i.exec(text.trim()) ?? [];
  if (name) return name;
  throw new UsageError(`--mention "${text}" is not a name.`, { hint: 'Write it like @reviewgap.' });
}

function parseMilliseconds(text: string | number, name: string): number {
  const seconds = parseSeconds(text, name);
  if (seconds > 0 && seconds <= LONGEST_SECONDS) return seconds * 1000;
  throw new UsageError(`${name} must be more than 0 seconds and at most a week.`);
}
