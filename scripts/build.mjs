import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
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

const { sourceDigest } = await tsImport('../src/util/source-digest.ts', import.meta.url);
const { codeVersions } = await tsImport('../src/util/code-versions.ts', import.meta.url);

// These are hundreds of small modules, which take 0.3 s to load one by one.
const INLINED = ['@exodus/bytes', 'kysely', 'zod'];
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// Bundled in chunks, so that a command loads a few files and only its own dependencies.
await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts', action: 'src/cli/action.ts', index: 'src/index.ts' },
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
  define: {
    BUILT_CLASSIFIER_DIGEST: JSON.stringify(sourceDigest()),
    BUILT_AUDIT_VERSIONS: JSON.stringify(codeVersions()),
  },
});

// A command imports its work when it runs, which the help never makes it do.
const withoutCommandWork = {
  name: 'without-command-work',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    ),
};

await buildQuickStart('guard', 'src/guard/hook.ts');
await buildQuickStart('help', 'src/cli/help.ts');

const licences = [...INLINED, 'commander', 'unbash'].map(
  (name) => `${name}\n\n${readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8')}`,
);
writeFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), licences.join('\n\n'));

/** One function with its library inside, and its compiled code, for `loadQuickly` in `bin/`. */
async function buildQuickStart(name, entry) {
  const outfile = join(root, 'dist', `${name}.js`);
  await build({
    ...common,
    entryPoints: [entry],
    outfile,
    format: 'iife',
    globalName: 'bundle',
    minify: true,
    define: { 'import.meta.url': 'url' },
    plugins: [withoutCommandWork],
    banner: { js: '((require, url) => {"use strict";' },
    footer: { js: 'return bundle; })' },
  });
  // Compiled whole, then saved under the usual flags, which V8 checks on loading.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(outfile, 'utf8'));
  setFlagsFromString('--lazy');
  writeFileSync(`${outfile}.cache`, script.createCachedData());
}
