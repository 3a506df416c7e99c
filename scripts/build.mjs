import { readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

const root = fileURLToPath(new URL('..', import.meta.url));
rmSync(new URL('../dist', import.meta.url), { recursive: true, force: true });

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

const { sourceDigest } = await tsImport('../src/classify/source-digest.ts', import.meta.url);

// Bundled in chunks, so that a command loads a few files and only its own dependencies.
await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts', action: 'src/cli/action.ts', index: 'src/index.ts' },
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  packages: 'external',
  define: { BUILT_CLASSIFIER_DIGEST: JSON.stringify(sourceDigest()) },
});

// The guard's parser is bundled with it, which saves loading twenty modules on every call.
const parserLicence = readFileSync(new URL('../LICENSE', import.meta.resolve('unbash')), 'utf8');
await build({
  ...common,
  entryPoints: ['src/loop/guard/hook.ts'],
  outfile: 'dist/guard.cjs',
  format: 'cjs',
  minify: true,
  banner: { js: `/* Includes unbash.\n\n${parserLicence}*/` },
});
