// The step of action.yml that writes the report. Inputs arrive as environment variables.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { EOL } from 'node:os';
import { join } from 'node:path';
import type { ReportFiles } from '../pipeline/report-files.js';
import { UsageError } from '../util/errors.js';
import { packagePath } from '../util/package-files.js';
import { CONFIG_FILE, openWorkspace } from '../workspace/workspace.js';
import { reportFailure } from './failure.js';

const WORDS = /[\s,]+/;
// A glob may hold a comma, as in `{web,api}-*`.
const LINES = /\s*\n\s*/;

function flagsFor(flag: string, input: string, separator?: RegExp): string[] {
  const text = (process.env[`INPUT_${input.toUpperCase()}`] ?? '').trim();
  const values = separator ? text.split(separator) : [text];
  // Joined by `=`, so that a value is never taken for a flag.
  return values.filter(Boolean).map((value) => `--${flag}=${value}`);
}

/** Always named, because otherwise a cached workspace would keep the last run's repositories. */
function repositoryFlags(dir: string): string[] {
  const given = [...flagsFor('repo', 'repos', WORDS), ...flagsFor('org', 'org')];
  if (given.length > 0) return given;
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

function runReport(): void {
  const dir = process.env.INPUT_DIR?.trim() || '.reviewgap';
  if (existsSync(CONFIG_FILE) && !existsSync(join(dir, CONFIG_FILE))) {
    throw new UsageError(`The repository has a ${CONFIG_FILE}, but the workspace is ${dir}.`, {
      hint: 'Set the input "dir" to "." to use it.',
    });
  }
  const flags = [
    `--dir=${dir}`,
    ...repositoryFlags(dir),
    ...['since', 'until', 'baseline', 'sample', 'judge'].flatMap((name) => flagsFor(name, name)),
    ...['include', 'exclude'].flatMap((name) => flagsFor(name, name, LINES)),
    ...flagsFor('agent', 'agents', WORDS),
  ];
  const { status, stdout } = spawnSync(
    process.execPath,
    [...process.execArgv, packagePath('bin', 'reviewgap.cjs'), 'report', '--json', ...flags],
    { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY },
  );
  // An incomplete report is published too, and fails the step.
  const { files }: { files?: ReportFiles } = JSON.parse(stdout || '{}');
  if (files) publish(files);
  process.exitCode = status ?? 1;
}

try {
  runReport();
} catch (error) {
  reportFailure(error, { json: false, debug: false });
}
