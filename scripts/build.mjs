import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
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
  metafile: true,
};

const { sourceDigest } = await tsImport('../src/util/source-digest.ts', import.meta.url);
const { codeVersions } = await tsImport('../src/util/code-versions.ts', import.meta.url);

// A report would load these from hundreds of small files, which is slower than from a few large ones.
const INLINED = [
  ...['@exodus/bytes', '@octokit/plugin-paginate-rest', '@octokit/rest', 'cli-progress'],
  ...['commander', 'd3-scale', 'handlebars', 'htmlparser2', 'jsonc-parser', 'kysely'],
  ...['markdown-it', 'picomatch', 'yaml', 'zod'],
];
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// Zod's messages in 60 other languages are half of its size, and nothing asks for them.
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {}' })),
};

// Bundled in chunks, so that a command loads a few files and only its own dependencies.
const main = await build({
  ...common,
  entryPoints: { cli: 'src/cli/main.ts', action: 'src/cli/action.ts', index: 'src/index.ts' },
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  mainFields: ['module', 'main'],
  plugins: [withoutZodLocales],
  // The libraries that are written as CommonJS need it for Node's own modules.
  banner: {
    js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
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

const guard = await buildQuickStart('guard', 'src/guard/hook.ts');
const help = await buildQuickStart('help', 'src/cli/help.ts');
writeFileSync(join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), licencesOf([main, guard, help]));

/** The licence of every package that has a file in one of the bundles. */
function licencesOf(bundles) {
  const folders = bundles
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const licences = [...new Set(folders)].sort().map((folder) => {
    const read = (file) => readFileSync(resolve(root, folder, file), 'utf8');
    const { name, license } = JSON.parse(read('package.json'));
    const file = readdirSync(resolve(root, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `${name}\n\n${file ? read(file) : license}`;
  });
  return licences.join('\n\n');
}

/** One function with its library inside, and its compiled code, for `loadQuickly` in `bin/`. */
async function buildQuickStart(name, entry) {
  const outfile = join(root, 'dist', `${name}.js`);
  const bundle = await build({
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
  return bundle;
}
