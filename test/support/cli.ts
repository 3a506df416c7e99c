import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/reviewgap.cjs', import.meta.url));
export const LOOPBACK_ONLY = fileURLToPath(new URL('./loopback-only.cjs', import.meta.url));

/** Starts the built CLI. `done` gives its exit code, its output and that output as JSON. */
export function startCli(args, { cwd = tmpdir(), env = {}, input = '', bin = BIN } = {}) {
  const child = spawn(process.execPath, ['--require', LOOPBACK_ONLY, bin, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise((resolve) => {
    child.on('close', (code, signal) =>
      resolve({ code, signal, ...output, json: () => JSON.parse(output.stdout) }),
    );
  });
  return { child, output, done };
}

export function runCli(args, options) {
  return startCli(args, options).done;
}
