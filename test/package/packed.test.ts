import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';
import { runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/server.js';
import { reviewedPulls } from '../support/reviewed-pulls.js';
import { scratchDir } from '../support/scratch.js';

/** The files that `npm pack` ships, beside the declared dependencies and no others. */
function install() {
  const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  // Packing a copy without scripts, because `prepare` would rebuild dist under the other tests.
  const copy = scratchDir({ 'package.json': { ...manifest, scripts: {} } });
  for (const path of manifest.files)
    cpSync(packagePath(path), join(copy, path), { recursive: true });
  const options = { cwd: copy, encoding: 'utf8' };
  const [{ files }] = Object.values(
    JSON.parse(execSync('npm pack --dry-run --json --offline', options)),
  );

  const modules = join(scratchDir(), 'node_modules');
  for (const { path } of files) cpSync(join(copy, path), join(modules, 'reviewgap', path));
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(realpathSync(packagePath('node_modules', name)), join(modules, name), 'junction');
  }
  return join(modules, 'reviewgap');
}

it('runs the demo and the three main commands from the packed files alone', async () => {
  const root = install();
  const { env } = await startGitHub({ pulls: reviewedPulls(5) });
  const options = { bin: join(root, 'bin/reviewgap.cjs'), cwd: scratchDir(), env };
  for (const args of [
    ['demo'],
    ['gather', '--repo', 'acme/shop', '--since', '2026-03-01'],
    ['audit', 'https://github.com/acme/shop/pull/1'],
    ['report', '--sample', '20'],
  ]) {
    const { code, stderr } = await runCli(args, options);
    expect(code, stderr).toBe(0);
  }
  expect(readdirSync(join(root, 'skills'))).toEqual(readdirSync(packagePath('skills')));
});
