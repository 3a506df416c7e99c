#!/usr/bin/env node
// Else Windows would run a git.exe that a checkout holds, in place of the one on the PATH.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';

const only = process.argv.length === 3 ? process.argv[2] : undefined;

/** Loads a bundle with its compiled code. V8 compiles afresh if that came from another Node. */
function loadQuickly(name) {
  const { readFileSync } = require('node:fs');
  const { Script } = require('node:vm');
  const filename = require('node:path').join(__dirname, '..', 'dist', `${name}.js`);
  const cachedData = readFileSync(`${filename}.cache`);
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  return script.runInThisContext()(require, require('node:url').pathToFileURL(filename));
}

if (only === 'guard') {
  try {
    loadQuickly('guard').runGuardHook();
  } catch (error) {
    // Any exit but 2 would let the command run.
    console.error(`error: reviewgap guard cannot start: ${error.message}`);
    process.exitCode = 2;
  }
} else if (only === '--help' || only === '-h') {
  loadQuickly('help').printHelp();
} else {
  import('../dist/cli.js');
}
