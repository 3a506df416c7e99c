import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import open from 'open';
import { onExit } from 'signal-exit';

/**
 * Shows a secret address in the user's browser. Every user of a machine can read a program's
 * arguments, so the browser is given a private file that leads there.
 */
export async function launchBrowser(url: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'reviewgap-open-'));
  onExit(() => rmSync(folder, { recursive: true, force: true }));
  const file = join(folder, 'open.html');
  const page = `<!doctype html><meta http-equiv="refresh" content="0; url=${url}"><a href="${url}">Open the report</a>`;
  writeFileSync(file, page, { mode: 0o600 });
  const program = await open(file);
  // The address has been printed too, so a machine with no browser loses nothing.
  program.on('error', () => {});
}
