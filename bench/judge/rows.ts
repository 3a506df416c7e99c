import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseJsonLines } from '../../src/files/parse-json.js';
import { MEGABYTE, readText } from '../../src/files/read-text.js';

/** The PR that a case comes from. */
export interface Origin {
  group: string;
}

export const INVENTED = fileURLToPath(new URL('invented', import.meta.url));
/** Invented too, and never fitted on. To tune a rule to one of these spoils them. */
export const UNSEEN = fileURLToPath(new URL('unseen', import.meta.url));

export function rowsOf(folder: string, name: string) {
  const path = join(folder, `${name}.jsonl`);
  return parseJsonLines(readText(path, 100 * MEGABYTE), path).map(({ value }) => value);
}

export function repositoryOf(group: string): string {
  return group.replace(/^https:\/\/github\.com\/|(?:\/pull\/|#)\d+$/g, '');
}

/** A fifth of the repositories are set aside, by their names alone. Nothing is fitted on them. */
export function isInView({ group }: Origin): boolean {
  const hash = createHash('sha256').update(repositoryOf(group).toLowerCase()).digest('hex');
  return Number.parseInt(hash.slice(0, 8), 16) % 5 !== 0;
}

/** Writes a JSON file of `src/`. */
export function writeSource(path: string, value: unknown): void {
  writeFileSync(
    new URL(`../../src/${path}`, import.meta.url),
    `${JSON.stringify(value, null, 2)}\n`,
  );
  console.log(`Wrote src/${path}`);
}
