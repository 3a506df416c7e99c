import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../src/util/package-files.js';

export interface Run {
  code: number | null;
  stdout: string;
  stderr: string;
  seconds: number;
  /** Of all its threads. Unlike `seconds`, it hardly depends on what else the machine is doing. */
  cpuSeconds: number;
  peakMegabytes: number;
}

const TELL_USAGE = `data:text/javascript,${encodeURIComponent(
  `import { writeSync } from 'node:fs';
   process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`,
)}`;

/** Times one whole process of the built CLI over all of `all/prs`, with its heap capped. */
export function timeCommand(command: string, url: string, dir: string): Promise<Run> {
  const scope = ['--repo', 'all/prs', '--since', '2020-01-01', '--api-url', url, '--dir', dir];
  return timeCli([command, ...scope, '--json']);
}

/** Times one whole process of the CLI that is built in `root`, which is this checkout by default. */
export async function timeCli(args: string[], root = packagePath()): Promise<Run> {
  const node = ['--max-old-space-size=512', '--import', TELL_USAGE];
  const start = performance.now();
  const child = spawn(process.execPath, [...node, join(root, 'bin', 'reviewgap.cjs'), ...args], {
    env: { PATH: process.env.PATH, GH_TOKEN: 'stand-in-token' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const outputs = Promise.all([1, 2, 3].map((stream) => text(child.stdio[stream] as Readable)));
  const [code] = await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  const [stdout = '', stderr = '', usage] = await outputs;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage || '{}');
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return {
    code,
    stdout,
    stderr,
    seconds,
    cpuSeconds,
    peakMegabytes: maxRSS / 1024,
  };
}

export function succeeded(run: Run): Run {
  if (run.code !== 0) throw new Error(`reviewgap exited with ${run.code}:\n${run.stderr}`);
  return run;
}

export async function inWorkspace<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), 'reviewgap-bench-'));
  try {
    return await work(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Prints a figure beside its target. A miss makes the benchmark exit with 1. */
export function printFigure(name: string, figure: string, target: string, isMet: boolean): void {
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${name.padEnd(28)} ${figure}  (target: ${target})`);
  if (!isMet) process.exitCode = 1;
}
