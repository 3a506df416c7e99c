import { repoKey } from '../model/repo-name.js';
import { compareText } from '../util/text.js';
import { runSql } from './plain-sql.js';
import { transaction } from './store.js';
import type { Store } from './tables.js';

export interface StoredRepo {
  id: number;
  /** Its latest known name. */
  name: string;
  github_id: number | null;
}

/** The repository that has or once had this name, in any letter case. */
export async function findRepo(store: Store, name: string): Promise<StoredRepo | undefined> {
  const sql = 'select repos.* from repo_names join repos on repos.id = repo_id where key = ?';
  return (await runSql<StoredRepo>(store, sql, repoKey(name)))[0];
}

export async function allRepos(store: Store): Promise<StoredRepo[]> {
  const repos = await store.selectFrom('repos').selectAll().execute();
  return repos.sort((a, b) => compareText(repoKey(a.name), repoKey(b.name)));
}

/** For a repository that is known by its name alone, as in an import. */
export async function ensureRepo(store: Store, name: string): Promise<StoredRepo> {
  return (
    (await findRepo(store, name)) ??
    transaction(store, async (locked) => (await findRepo(locked, name)) ?? addRepo(locked, name))
  );
}

/** Notes what GitHub answered when `asked` for a repository. Its id carries it through renames. */
export function recognizeRepo(
  store: Store,
  asked: string,
  { name, github_id }: { name: string; github_id: number },
): Promise<StoredRepo> {
  return transaction(store, async (locked) => {
    const byId = await locked
      .selectFrom('repos')
      .selectAll()
      .where('github_id', '=', github_id)
      .executeTakeFirst();
    const namesake = await findRepo(locked, name);
    const imported = [namesake, await findRepo(locked, asked)].find(
      (repo) => repo?.github_id === null,
    );
    const known = byId ?? imported;
    if (namesake && namesake.id !== known?.id && repoKey(namesake.name) === repoKey(name)) {
      // Another repository has taken its name, and their PR numbers must not mix.
      await rename(locked, namesake, `${namesake.name}-replaced-${namesake.id}`);
    }
    const repo = known ?? (await addRepo(locked, name));
    if (repo.name !== name) await rename(locked, repo, name);
    await addName(locked, repo.id, asked);
    await locked.updateTable('repos').set({ github_id }).where('id', '=', repo.id).execute();
    return { id: repo.id, name, github_id };
  });
}

async function addRepo(store: Store, name: string): Promise<StoredRepo> {
  const repo = await store
    .insertInto('repos')
    .values({ name })
    .returningAll()
    .executeTakeFirstOrThrow();
  await addName(store, repo.id, name);
  return repo;
}

async function rename(store: Store, repo: StoredRepo, name: string): Promise<void> {
  await store.updateTable('repos').set({ name }).where('id', '=', repo.id).execute();
  await addName(store, repo.id, name);
  // Classes carry the old name; they are made again from the records when next read.
  const pulls = store.selectFrom('pulls').select('id').where('repo_id', '=', repo.id);
  await store.deleteFrom('pull_classes').where('pull_id', 'in', pulls).execute();
}

async function addName(store: Store, repo_id: number, name: string): Promise<void> {
  await store
    .replaceInto('repo_names')
    .values({ key: repoKey(name), repo_id })
    .execute();
}
