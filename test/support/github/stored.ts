import { allPulls, loadRecord } from '../../../src/store/pulls.js';
import { allRepos } from '../../../src/store/repos.js';
import { readStore } from '../../../src/store/store.js';
import { pullFile } from '../pull-files.js';

/** The month in which the invented PRs close, for the repository that they are in by default. */
export const MARCH = { repos: ['acme/shop'], since: '2026-03-01' };

/** PRs numbered from 1. `partsOf(number)` gives what `pullFile` takes. */
export function manyPulls(count, partsOf = () => ({})) {
  return Array.from({ length: count }, (_, index) =>
    pullFile({ number: index + 1, ...partsOf(index + 1) }),
  );
}

/** Every record in a workspace, by repository and number. */
export function storedRecords({ workspace }) {
  return readStore(workspace.paths.database, async (store) => {
    const records = [];
    for (const repo of await allRepos(store)) {
      for (const pull of await allPulls(store, repo))
        records.push(await loadRecord(store, repo, pull));
    }
    return records;
  });
}

/** The PRs that a request fetches whole. */
export function pullsAskedIn(request) {
  return [...(request.body.query ?? '').matchAll(/node\(id: "(\w+)"\) \{ \.\.\.\w/g)].map(
    ([, id]) => id,
  );
}

export function countsOf({ listed, fetched, unchanged, failed }) {
  return { listed, fetched, unchanged, failed };
}
