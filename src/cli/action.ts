// The step of action.yml that writes the report. Inputs arrive as environment variables.

import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { EOL } from 'node:os';
import { join, posix } from 'node:path';
import { execaSync } from 'execa';
import { OPTIONS, type OptionValues, REPORT_OPTIONS } from '../pipeline/options.js';
import type { ReportFiles } from '../pipeline/report/report-files.js';
import { UsageError } from '../util/errors.js';
import { packagePath } from '../util/package-files.js';
import { CONFIG_FILE, openWorkspace } from '../workspace/workspace.js';
import { reportFailure } from './failure.js';
import { contextFor } from './options.js';
import { print } from './output.js';

// A glob may hold a comma, as in `{web,api}-*`, so globs go one a line.
const SEPARATORS: Partial<Record<keyof OptionValues, RegExp>> = {
  names: /[\s,]+/,
  globs: /\s*\n\s*/,
};

/** The flags for an option's input, such as INPUT_MAX_CALLS for `maxCalls`. None if it is unset. */
function flagsFor(name: (typeof REPORT_OPTIONS)[number]): string[] {
  const { flag, takes } = OPTIONS[name];
  const long = flag.replace(/ .*/, '');
  const variable = `INPUT_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
  const text = (process.env[variable] ?? '').trim();
  if (takes === 'switch') return text.toLowerCase() === 'true' ? [long] : [];
  const separator = SEPARATORS[takes];
  const values = separator ? text.split(separator) : [text];
  // Joined by `=`, so that a value is never taken for a flag.
  return values.filter(Boolean).map((value) => `${long}=${value}`);
}

/** Always named, because otherwise a cached workspace could keep the last run's repositories. */
function defaultRepoFlags(dir: string): string[] {
  if (flagsFor('repos').length > 0 || flagsFor('org').length > 0) return [];
  const { repos, org } = openWorkspace(dir, process.cwd()).config;
  if (repos.length === 0 && !org) return [`--repo=${process.env.GITHUB_REPOSITORY}`];
  return [...repos.map((repo) => `--repo=${repo}`), ...(org ? [`--org=${org}`] : [])];
}

function publish(files: ReportFiles): void {
  const { GITHUB_STEP_SUMMARY, GITHUB_OUTPUT } = process.env;
  const outputs = Object.entries(files).map(([name, path]) => `${name}=${path}${EOL}`);
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, readFileSync(files.markdown));
  if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, outputs.join(''));
}

function wantsIssue(): boolean {
  const text = process.env.INPUT_ISSUE?.trim() || 'false';
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  throw new UsageError(`The input "issue" is "${text}", and can only be true or false.`);
}

async function updateIssue(dir: string, files: ReportFiles): Promise<void> {
  const { keepReportIssue } = await import('../pipeline/report/report-issue.js');
  const url = await keepReportIssue(await contextFor({ dir }), {
    repo: process.env.GITHUB_REPOSITORY ?? '',
    name: posix.join(dir, '/'),
    markdown: readFileSync(files.markdown, 'utf8'),
  });
  print(`The report is in ${url}`);
}

async function runReport(): Promise<void> {
  const dir = process.env.INPUT_DIR?.trim() || '.reviewgap';
  const hasIssue = wantsIssue();
  if (existsSync(CONFIG_FILE) && !existsSync(join(dir, CONFIG_FILE))) {
    throw new UsageError(`The repository has a ${CONFIG_FILE}, but the workspace is ${dir}.`, {
      hint: 'Set the input "dir" to "." to use it.',
    });
  }
  const flags = [`--dir=${dir}`, ...defaultRepoFlags(dir), ...REPORT_OPTIONS.flatMap(flagsFor)];
  const { exitCode, stdout } = execaSync(
    process.execPath,
    [...process.execArgv, packagePath('bin', 'reviewgap.cjs'), 'report', '--json', ...flags],
    { stdin: 'ignore', stderr: 'inherit', reject: false, maxBuffer: Number.POSITIVE_INFINITY },
  );
  // An incomplete report is published too, and fails the step.
  const { files }: { files?: ReportFiles } = JSON.parse(stdout || '{}');
  if (files) publish(files);
  process.exitCode = exitCode ?? 1;
  if (files && hasIssue) await updateIssue(dir, files);
}

try {
  await runReport();
} catch (error) {
  reportFailure(error, { json: false, debug: false });
}
