import { existsSync } from 'node:fs';
import { withLock } from '../../files/lock.js';
import { writeText } from '../../files/write-text.js';
import {
  parseTaxonomy,
  readTaxonomyText,
  starterPath,
  starterTaxonomy,
} from '../../taxonomy/read-taxonomy.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import type { Context } from '../../workspace/context.js';

/** The workspace's taxonomy, else the starter. Writes nothing. */
export function loadTaxonomy({ workspace }: Context): Taxonomy {
  const path = workspace.paths.taxonomy;
  return existsSync(path) ? parseTaxonomy(readTaxonomyText(path), path) : starterTaxonomy();
}

/** The workspace's taxonomy, begun from the starter if need be, so that no upgrade changes it. */
export async function pinTaxonomy(context: Context): Promise<Taxonomy> {
  const path = context.workspace.paths.taxonomy;
  if (!existsSync(path)) {
    await withLock(path, () => {
      // A `taxonomy add` may have written the file while this waited.
      if (!existsSync(path)) writeText(path, readTaxonomyText(starterPath()));
    });
  }
  return loadTaxonomy(context);
}
