import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
  'msedge',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** `CHROME_PATH`, else the first Chromium, Chrome or Edge on the PATH or in a usual place. */
export function findBrowser(env = process.env) {
  if (env.CHROME_PATH) {
    if (existsSync(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(`CHROME_PATH is ${env.CHROME_PATH}, which does not exist.`);
  }
  const within = (folders, names) =>
    folders.filter(Boolean).flatMap((folder) => names.map((name) => join(folder, name)));
  return [
    ...within((env.PATH ?? '').split(delimiter), COMMANDS),
    ...within(
      ['/Applications', join(homedir(), 'Applications')],
      MAC_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`),
    ),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS),
    '/opt/google/chrome/chrome',
    '/opt/microsoft/msedge/msedge',
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('These tests need Chromium, Chrome or Edge. Install one, or set CHROME_PATH.');
  }
  // Only loopback resolves, so neither a page nor the browser itself can reach the network.
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath, args });
}
