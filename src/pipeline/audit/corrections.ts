import type { PullCorrections } from '../../audit/corrections/correction.js';
import {
  type CorrectionEntry,
  correctionsByPull,
  readCorrections,
} from '../../audit/corrections/corrections-file.js';
import type { PullRef } from '../../model/pull-ref.js';
import { findTopic, type Taxonomy } from '../../taxonomy/taxonomy.js';
import type { Context } from '../../workspace/context.js';
import type { StoredPulls } from '../stored-pulls.js';
import { loadTaxonomy } from '../taxonomy/pin.js';

/** The corrections, each under the name that its repository has now. */
export async function presentCorrections(
  { workspace }: Context,
  pulls: StoredPulls,
): Promise<CorrectionEntry[]> {
  const present: CorrectionEntry[] = [];
  for (const entry of readCorrections(workspace.paths.corrections).entries) {
    const { repo } = (await pulls.key(entry.ref)) ?? entry.ref;
    present.push({ ...entry, ref: { ...entry.ref, repo } });
  }
  return present;
}

/** Looks up a PR's corrections. A topic that the taxonomy lacks is left out until it is added. */
export async function usableCorrections(
  context: Context,
  pulls: StoredPulls,
): Promise<(ref: PullRef) => PullCorrections> {
  let taxonomy: Taxonomy | undefined;
  const usable = (await presentCorrections(context, pulls)).flatMap((entry) => {
    const { topic, ...rest } = entry.correction;
    if (!topic) return entry;
    taxonomy ??= loadTaxonomy(context);
    if (findTopic(taxonomy, topic)) return entry;
    return rest.is || rest.category ? { ...entry, correction: rest } : [];
  });
  return correctionsByPull(usable);
}
