import { createHash } from 'node:crypto';

const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

export function allRepos(github) {
  const oldNames = new Map(Object.entries(github.renamed).map(([old, name]) => [name, old]));
  return [...new Set(github.pulls.map((file) => file.repo))].map((name) => ({
    name,
    // A new repository may take a name that another has left.
    id: idOf(oldNames.get(name) ?? (github.renamed[name] ? `new ${name}` : name)),
    pulls: github.pulls.filter((file) => file.repo === name),
  }));
}

/** Follows a rename, unless the old name is in use again. */
export function findRepo(github, name) {
  const named = (wanted) => allRepos(github).find((repo) => sameName(repo.name, wanted));
  return named(name) ?? named(github.renamed[name] ?? name);
}

export function reposOf(github, owner) {
  return allRepos(github).filter(({ name }) => sameName(name.split('/')[0], owner));
}

export function byUpdate(files, direction) {
  const sign = sameName(direction, 'desc') ? -1 : 1;
  return files.toSorted((a, b) => sign * a.pull.updated_at.localeCompare(b.pull.updated_at));
}

function idOf(name) {
  return createHash('sha256').update(name).digest().readUInt16BE(0) + 1;
}
