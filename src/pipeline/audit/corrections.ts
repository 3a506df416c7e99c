import { correctsAnything, type PullCorrections } from '../../audit/corrections/correction.js';
import {
  type CorrectionEntry,
  correctionsByPull,
  readCorrections,
} from '../../audit/corrections/corrections-file.js';
import type { PullRef } from '../../model/pull-ref.js';
import { findTopic, type Taxonomy, type Topic } from '../../taxonomy/taxonomy.js';
import { foldName } from '../../util/closest-name.js';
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

/** A correction may name a topic by its id, by an alias, or by the title that reports show. */
export function correctedTopic(taxonomy: Taxonomy, name: string): Topic | undefined {
  const hasTitle = ({ title }: Topic): boolean => foldName(title) === foldName(name);
  return findTopic(taxonomy, name) ?? taxonomy.topics.find(hasTitle);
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
    const found = correctedTopic(taxonomy, topic);
    if (found) return { ...entry, correction: { ...entry.correction, topic: found.id } };
    return correctsAnything(rest) ? { ...entry, correction: rest } : [];
  });
  return correctionsByPull(usable);
}
