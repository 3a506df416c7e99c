#!/usr/bin/env node
// The guard runs before every shell command of an agent, so it loads one file and no ES module.
if (process.argv.length === 3 && process.argv[2] === 'guard') {
  try {
    require('../dist/guard.cjs').runGuardHook();
  } catch (error) {
    // Any exit but 2 would let the command run.
    console.error(`error: reviewgap guard cannot start: ${error.message}`);
    process.exitCode = 2;
  }
} else {
  import('../dist/cli.js');
}
