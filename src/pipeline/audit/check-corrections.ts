import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { type CorrectionEntry, pointIdOf } from '../../audit/corrections/corrections-file.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { closestName } from '../../util/closest-name.js';
import { groupBy, unique } from '../../util/collections.js';
import type { Context } from '../../workspace/context.js';
import type { StoredPulls } from '../stored-pulls.js';
import { loadTaxonomy } from '../taxonomy/pin.js';
import { correctedTopic, presentCorrections } from './corrections.js';
import { currentAudit } from './current.js';
import { type AuditStore, withAuditStore } from './store.js';

export interface CorrectionProblem {
  /** The file and line. */
  place: string;
  /** A whole sentence. */
  problem: string;
  /** Its PR may be real and only older than anything gathered here. */
  isUngathered?: boolean;
}

const MOST_NAMED = 10;

/** Warns of each correction that cannot apply, and gives those that are surely mistaken. */
export async function warnOfCorrections(context: Context): Promise<CorrectionProblem[]> {
  const problems = await correctionProblems(context);
  for (const { place, problem } of problems.slice(0, MOST_NAMED)) {
    context.reporter.warn(`${place}: this correction is not applied. ${problem}`);
  }
  const more = problems.length - MOST_NAMED;
  if (more > 0) context.reporter.warn(`"reviewgap doctor" names ${more} more such corrections.`);
  return problems
    .filter(({ isUngathered }) => !isUngathered)
    .map(({ place, problem }) => ({ place: basename(place), problem }));
}

/** The entries of the corrections file that cannot apply, such as those with a mistyped name. */
export async function correctionProblems(context: Context): Promise<CorrectionProblem[]> {
  if (!existsSync(context.workspace.paths.corrections)) return [];
  return withAuditStore(context, async (store, pulls) => {
    const entries = await presentCorrections(context, pulls);
    const problems = topicProblems(context, entries);
    const repos = await knownRepos(context, store, pulls);
    for (const own of groupBy(entries, ({ ref }) => formatPullRef(ref)).values()) {
      problems.push(...(await pullProblems(store, repos, own)));
    }
    return problems;
  });
}

function topicProblems(context: Context, entries: CorrectionEntry[]): CorrectionProblem[] {
  const taxonomy = loadTaxonomy(context);
  const known = taxonomy.topics.map(({ id }) => id);
  return entries.flatMap(({ place, correction: { topic } }) =>
    topic && !correctedTopic(taxonomy, topic)
      ? { place, problem: `The taxonomy has no topic "${topic}".${likely(topic, known)}` }
      : [],
  );
}

async function knownRepos({ workspace }: Context, store: AuditStore, pulls: StoredPulls) {
  const refs = [...(await pulls.list()), ...store.list()];
  return unique([...workspace.config.repos, ...refs.map(({ repo }) => repo)]);
}

/** `entries` are all of one PR. */
async function pullProblems(
  store: AuditStore,
  repos: string[],
  entries: CorrectionEntry[],
): Promise<CorrectionProblem[]> {
  const [{ ref }] = entries as [CorrectionEntry];
  const state = await store.stateOf(ref);
  if (!state) {
    // A fresh clone has the audits of PRs that it has not gathered, and those are no mistake.
    if (
      repos.length === 0 ||
      store.list().some((each) => formatPullRef(each) === formatPullRef(ref))
    )
      return [];
    const isUngathered = repos.some((repo) => repoKey(repo) === repoKey(ref.repo));
    const problem = isUngathered
      ? `${formatPullRef(ref)} has not been gathered.`
      : `The workspace has no repository "${ref.repo}".${likely(ref.repo, repos)}`;
    return entries.map(({ place }) => ({ place, problem, isUngathered }));
  }
  // A damaged audit is reported where it is counted, so here it is passed over.
  const { unapplied_corrections } = await currentAudit(store.open(state, true));
  return entries.flatMap(({ place, ref: own }) =>
    unapplied_corrections
      .filter(({ id }) => id === pointIdOf(own))
      .map(({ id, reason }) => ({ place, problem: `${formatPullRef(own)}#${id}: ${reason}.` })),
  );
}

function likely(typed: string, known: string[]): string {
  const name = closestName(typed, known);
  return name ? ` Did you mean "${name}"?` : '';
}
