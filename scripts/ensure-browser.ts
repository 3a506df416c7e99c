// The tests of the HTML report need a browser. Installs one only where there is none.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from '../test/support/browser.js';

const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit', env });

function installFromDebian() {
  // Ubuntu's package only points to a snap, which a container cannot run.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  if (!isDebian || process.getuid?.() !== 0) return false;
  run('apt-get', 'update', '--quiet=2');
  run('apt-get', 'install', '--yes', '--quiet=2', '--no-install-recommends', 'chromium');
  return true;
}

if (!findBrowser()) {
  console.error('Installing Chromium for the tests. To use a browser of yours, set CHROME_PATH.');
  if (!installFromDebian()) {
    run(
      process.execPath,
      'node_modules/playwright-core/cli.js',
      'install',
      '--no-shell',
      'chromium',
    );
  }
}
