// Lets `npm start` and `npm test` work in a fresh clone: installs if need be, then builds.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // `npm ci` builds too, through the prepare script.
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', '--include=dev'], {
    stdio: 'inherit',
  });
} else {
  await import('./build.mjs');
}
