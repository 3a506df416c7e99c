import type { Environment } from '../workspace/context.js';

/** The variable in which a user lists the other owners' repositories that may be written to. */
export const GRANT_VARIABLE = 'GH_WRITE_GUARD_ALLOW';

const ENTRY = /^[a-z\d][\w-]*\/(?:\*|[\w.-]+)$/;

/** The granted `owner/repo` and `owner/*` entries, in lower case. */
export function grantsIn(env: Environment): string[] {
  const entries = (env[GRANT_VARIABLE] ?? '').toLowerCase().split(/[\s,]+/);
  return entries.filter((entry) => ENTRY.test(entry));
}

/** `owner/*` as the target stands for a repository whose name cannot be known. */
export function isGranted(env: Environment, repo: string): boolean {
  return grantsIn(env).some(
    (entry) =>
      !isCrossOwner(entry, repo) &&
      (entry === repo.toLowerCase() || entry.endsWith('/*') || repo.endsWith('/*')),
  );
}

export function isCrossOwner(originRepo: string, targetRepo: string): boolean {
  return ownerOf(originRepo) !== ownerOf(targetRepo);
}

function ownerOf(repo: string): string {
  return repo.slice(0, repo.indexOf('/')).toLowerCase();
}
