import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseJson } from '../files/parse-json.js';
import { MEGABYTE, readText } from '../files/read-text.js';
import { refuseNewerFormat, validate } from '../files/validate.js';
import { createText, toJsonText, writeText } from '../files/write-text.js';
import { judgeKind } from '../judges/registry.js';
import { AUDIT_SCHEMA, type Audit } from '../model/audit.js';
import { type PullRef, parsePullRef } from '../model/pull-ref.js';
import { repoKey } from '../model/repo-name.js';
import { messageOf, ReviewgapError, systemCodeOf } from '../util/errors.js';
import { compareText } from '../util/text.js';
import { auditSchema } from './audit-schema.js';

const LARGEST_AUDIT = 64 * MEGABYTE;
const AUDIT_NAME = /^[1-9]\d{0,9}\.json$/;

/** GitHub ignores the case of names, so a folder that is there in another case is the same one. */
export function auditPath(folder: string, { repo, number }: PullRef): string {
  return join(repo.split('/').reduce(folderNamed, folder), `${number}.json`);
}

/** Undefined if there is no file, or only the empty one that a power cut can leave. */
export function readAudit(path: string): Audit | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  const value = parseJson(readText(path, LARGEST_AUDIT), path);
  refuseNewerFormat((value as { schema?: unknown } | null)?.schema, AUDIT_SCHEMA, path);
  const audit = validate(auditSchema, value, path);
  // A copied file would otherwise count one PR twice.
  const { repo, number } = parsePullRef(audit.pr);
  if (!repoKey(path).endsWith(join(repoKey(repo), `${number}.json`))) {
    throw new ReviewgapError(`${path} holds the audit of another pull request, ${audit.pr}.`, {
      hint: 'Move or delete the file.',
      code: 'bad-file',
    });
  }
  return audit;
}

/** A free judge's answers can be had again, so only other judges' wait for the disk. */
export function writeAudit(path: string, audit: Audit): void {
  writeText(path, toJsonText(audit), { durable: holdsCostlyAnswers(audit) });
}

/** The quick way to write a free judge's first audit of a PR. False if it did not write it. */
export function createAudit(path: string, audit: Audit): boolean {
  return !holdsCostlyAnswers(audit) && createText(path, toJsonText(audit));
}

function holdsCostlyAnswers(audit: Audit): boolean {
  return [audit, ...audit.other_answers].some(({ judge }) => !judgeKind(judge).isFree);
}

/** The numbers of the files `<owner>/<repo>/<number>.json`, by repository. */
export function* auditedRepos(folder: string): Generator<{ repo: string; numbers: number[] }> {
  for (const path of foldersIn(folder).flatMap(foldersIn)) {
    const numbers = entriesOf(path)
      .filter(({ name }) => AUDIT_NAME.test(name))
      .map(({ name }) => Number.parseInt(name, 10));
    const repo = `${basename(dirname(path))}/${basename(path)}`;
    yield { repo, numbers: numbers.sort((a, b) => a - b) };
  }
}

function folderNamed(parent: string, name: string): string {
  if (existsSync(join(parent, name))) return join(parent, name);
  const respelled = entriesOf(parent).find((entry) => repoKey(entry.name) === repoKey(name));
  return join(parent, respelled?.name ?? name);
}

function foldersIn(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isFile())
    .map(({ name }) => join(folder, name))
    .sort(compareText);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (cause) {
    if (['ENOENT', 'ENOTDIR'].includes(systemCodeOf(cause) ?? '')) return [];
    throw new ReviewgapError(`Cannot list ${folder}: ${messageOf(cause)}`, { cause });
  }
}
