// Builds the package, with its types, after an install from source and before packing.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const node = (...args) => execFileSync(process.execPath, args, { stdio: 'inherit' });

// A global install, from a folder or a git URL, runs this with no build tools installed.
if (!existsSync('node_modules/esbuild')) {
  // npm passes the outer install's flag on, and refuses it inside a project.
  delete process.env.npm_config_allow_scripts;
  const here = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];
  node(process.env.npm_execpath, 'ci', ...here, '--include=dev', '--ignore-scripts');
}
node('scripts/build.mjs');
node(
  'node_modules/typescript/bin/tsc',
  '--declaration',
  '--emitDeclarationOnly',
  '--outDir',
  'dist/types',
);
