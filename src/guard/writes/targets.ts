// Each reader gives no target or one. A placeholder or an unknown piece in the owner gives none.

const OWNER = /^[a-z\d][\w-]*$/i;
const NAME = /^[\w.-]+$/;
const REPO_URL = /^(?:[a-z+]+:\/\/[^/]+\/|[^/:]+:(?!\/))([^/]+)\/([^/?#]+)/i;
const ITEM_URL =
  /^(?:https?:\/\/[^/]+|[^/]+\.[a-z]+)\/([^/]+)\/([^/]+)\/(?:pulls?|issues|discussions)\//i;

/** From `[host/]owner/name` or a repository's URL. */
export function repoTarget(text: string): string[] {
  if (REPO_URL.test(text)) return urlTarget(text);
  const [owner, name] = text.replace(/\/$/, '').split('/').slice(-2);
  return name === undefined ? [] : target(owner, name);
}

/** From a git remote's URL. A path on disk is no target. */
export function urlTarget(text: string): string[] {
  return matchedTarget(REPO_URL, text);
}

/** From the URL of a pull request, an issue or a discussion. */
export function itemTarget(text: string): string[] {
  return matchedTarget(ITEM_URL, text);
}

export function matchedTarget(ownerAndName: RegExp, text: string): string[] {
  const [, owner, name] = ownerAndName.exec(text) ?? [];
  return target(owner, name);
}

function target(owner = '', name = ''): string[] {
  if (!OWNER.test(owner)) return [];
  return [`${owner}/${NAME.test(name) ? name.replace(/\.git$/, '') : '*'}`];
}
