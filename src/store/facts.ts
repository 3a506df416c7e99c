import type { Period } from '../workspace/period.js';
import type { Store } from './tables.js';

export interface LastGather {
  repos: string[];
  period: Period;
  /** Null if it read GitHub. Only the first release wrote `bad_files` here. */
  import: { bad_files?: string[] } | null;
}

/** The period of the last report, and the options that narrowed it. */
interface LastReport {
  period: Period;
  choice: Partial<Record<'repos' | 'include' | 'exclude', string[] | undefined>> & {
    org?: string | undefined;
  };
  agents?: string[] | undefined;
  sample?: string | number | undefined;
}

/** An import that left files out, or has not finished. */
export interface IncompleteImport {
  from: string;
  /** A digest of the names and sizes of its files, which stays the same if the folder is moved. */
  listing: string;
  /** The options that chose among its repositories, as text. */
  filter: string | null;
  /** The period that was asked for. */
  period: Period;
  /** The repositories that may lack PRs. Null stands for any. */
  repos: string[] | null;
  /** The PRs that it did read, as `owner/name#12` in lower case. */
  pulls: string[];
  /** Null until it finishes. */
  bad_files: BadFile[] | null;
}

export interface BadFile {
  path: string;
  problem: string;
  /** What it was about, as far as its name and text show. */
  repos: string[];
  pulls: string[];
}

interface Facts {
  /** The one GitHub that the workspace serves. */
  api_url: string;
  last_gather: LastGather;
  last_report: LastReport;
  incomplete_imports: IncompleteImport[];
}

export async function loadFact<Name extends keyof Facts>(
  store: Store,
  name: Name,
): Promise<Facts[Name] | undefined> {
  const row = await store
    .selectFrom('facts')
    .select('value')
    .where('name', '=', name)
    .executeTakeFirst();
  return row && JSON.parse(row.value);
}

export async function saveFact<Name extends keyof Facts>(
  store: Store,
  name: Name,
  value: Facts[Name],
): Promise<void> {
  await store
    .replaceInto('facts')
    .values({ name, value: JSON.stringify(value) })
    .execute();
}
