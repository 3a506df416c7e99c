// Every option of the library, and every flag that commands share. The command line, the Action,
// the library's check and the types all derive from this table, so a new option is one row here
// and its name in the list of each task that takes it. `--help` loads this file: keep it light.

import type { AgentAdapter } from '../classify/agents/adapter.js';
import type { Judge } from '../judges/judge.js';
import type { Reporter } from '../util/reporter.js';

/** The kinds of value that an option can take, as a program passes them. */
export interface OptionValues {
  text: string;
  /** A flag with no value. */
  switch: boolean;
  /** A whole number from 1 up. */
  count: number;
  /** A number, or text with a unit, such as `20%` or `15m`. */
  amount: string | number;
  names: string[];
  globs: string[];
  /** A program and its arguments. */
  command: string[];
  judge: string | Judge;
  reporter: Reporter;
  adapters: readonly AgentAdapter[];
}

export interface OptionSpec {
  takes: keyof OptionValues;
  /** Left out where only the library has the option. */
  flag?: string;
  help: string;
}

export const OPTIONS = {
  dir: {
    takes: 'text',
    flag: '--dir <dir>',
    help: 'the workspace (default: the nearest, else .reviewgap)',
  },
  offline: { takes: 'switch', flag: '--offline', help: 'make no request to GitHub or to a model' },
  apiUrl: {
    takes: 'text',
    flag: '--api-url <url>',
    help: "GitHub's REST API (default: GITHUB_API_URL)",
  },
  reporter: { takes: 'reporter', help: 'receives progress and warnings' },
  adapters: { takes: 'adapters', help: 'readers for review bots of your own' },

  since: {
    takes: 'text',
    flag: '--since <when>',
    help: 'start of the period: "2 weeks", 14d or a date',
  },
  until: {
    takes: 'text',
    flag: '--until <when>',
    help: 'end of the period; a date includes that day',
  },
  repos: { takes: 'names', flag: '--repo <owner/name>', help: 'a repository' },
  org: {
    takes: 'text',
    flag: '--org <name>',
    help: "all of an organisation's or user's repositories",
  },
  include: {
    takes: 'globs',
    flag: '--include <glob>',
    help: 'with --org: only these repositories',
  },
  exclude: { takes: 'globs', flag: '--exclude <glob>', help: 'with --org: not these repositories' },

  from: { takes: 'text', flag: '--from <dir>', help: 'import PR files in place of reading GitHub' },
  refresh: {
    takes: 'switch',
    flag: '--refresh',
    help: 'read every PR of the period again, changed or not',
  },
  maxWait: {
    takes: 'amount',
    flag: '--max-wait <time>',
    help: 'the longest wait for a rate limit (default: 65m; 2m with no token)',
  },

  agents: { takes: 'names', flag: '--agent <id>', help: 'count only this review bot' },
  /** The name of a judge, or a judge of your own. */
  judge: {
    takes: 'judge',
    flag: '--judge <name>',
    help: 'local (default), claude, codex, copilot, gemini, llm or command',
  },
  judgeCommand: { takes: 'command', help: 'the program of the command judge, and its arguments' },
  model: { takes: 'text', flag: '--model <name>', help: "the judge's model" },
  maxCalls: {
    takes: 'count',
    flag: '--max-calls <n>',
    help: 'the most calls that a model judge may make',
  },
  force: {
    takes: 'switch',
    flag: '--force',
    help: 'judge again, even over a current audit by a better judge',
  },
  existingOnly: {
    takes: 'switch',
    flag: '--no-audit',
    help: 'use the audits that exist, and judge nothing',
  },

  sample: {
    takes: 'amount',
    flag: '--sample <percent>',
    help: 'the percentage of PRs to audit (default: 100)',
  },
  verify: {
    takes: 'amount',
    flag: '--verify <percent>',
    help: 'have --judge check only this random share of PRs, and correct the figures by it',
  },
  baseline: {
    takes: 'text',
    flag: '--baseline <period>',
    help: 'compare with: previous, none or FROM..TO',
  },
  changedOn: {
    takes: 'text',
    flag: '--changed-on <date>',
    help: "compare each bot before and after this day (default: the configuration's changes)",
  },
  risk: {
    takes: 'amount',
    flag: '--risk <percent>',
    help: 'review may relax where under this percentage of PRs have a serious gap (default: 5)',
  },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;

/** An object of the named options, all optional: `Options<'since' | 'until'>`. */
export type Options<Name extends OptionName, Values extends OptionValues = OptionValues> = {
  -readonly [Key in keyof Pick<typeof OPTIONS, Name>]?:
    | Values[(typeof OPTIONS)[Key]['takes']]
    | undefined;
};

export const REPO_OPTIONS = ['repos', 'org', 'include', 'exclude'] as const;
const SCOPE_OPTIONS = ['since', 'until', ...REPO_OPTIONS] as const;
const NETWORK_OPTIONS = ['refresh', 'maxWait'] as const;
export const GATHER_OPTIONS = [...SCOPE_OPTIONS, ...NETWORK_OPTIONS, 'from'] as const;
export const JUDGE_OPTIONS = ['judge', 'model', 'maxCalls'] as const;
const AUDIT_OPTIONS = ['agents', ...JUDGE_OPTIONS, 'force'] as const;
export const REPORT_OPTIONS = [
  ...SCOPE_OPTIONS,
  ...AUDIT_OPTIONS,
  'existingOnly',
  'sample',
  'verify',
  'baseline',
  'changedOn',
  'risk',
  ...NETWORK_OPTIONS,
] as const;

export type ScopeOptions = Options<(typeof SCOPE_OPTIONS)[number]>;
export type GatherTaskOptions = Options<(typeof GATHER_OPTIONS)[number]>;
export type AuditTaskOptions = Options<
  (typeof AUDIT_OPTIONS)[number] | 'judgeCommand' | 'existingOnly'
>;
export type ReportOptions = Options<(typeof REPORT_OPTIONS)[number] | 'judgeCommand'>;
