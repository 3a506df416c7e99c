import { parseYaml, type YamlFile } from '../files/parse-yaml.js';
import { MEGABYTE, readText } from '../files/read-text.js';
import { parseVersioned } from '../files/versioned-file.js';
import { digest } from '../util/digest.js';
import { ReviewgapError } from '../util/errors.js';
import { packagePath } from '../util/package-files.js';
import { taxonomySchema } from './schema.js';
import { findTopic, TAXONOMY_VERSION, type Taxonomy, type Topic } from './taxonomy.js';

/** Raise it when the same file could place a gap elsewhere, so that the digest says so. */
const PLACEMENT_VERSION = 2;

export const TAXONOMY_FORMAT = {
  version: TAXONOMY_VERSION,
  maxBytes: MEGABYTE,
  parse: parseUnlessEmpty,
  schema: taxonomySchema,
};

export function readTaxonomyText(path: string): string {
  return readText(path, TAXONOMY_FORMAT.maxBytes);
}

export function starterPath(): string {
  return packagePath('taxonomy', 'starter.yaml');
}

export function starterTaxonomy(): Taxonomy {
  return parseTaxonomy(readTaxonomyText(starterPath()), starterPath());
}

export function parseTaxonomy(text: string, file: string): Taxonomy {
  const { content } = parseVersioned(TAXONOMY_FORMAT, text, file);
  const core = new Set(content.core.map((name) => findTopic(content, name)));
  const topics = content.topics.toSorted((a, b) => Number(core.has(b)) - Number(core.has(a)));
  const placing = [PLACEMENT_VERSION, core.size, topics.map(placingPartOf)];
  return { revision: content.revision, digest: digest(placing), topics, coreSize: core.size };
}

function parseUnlessEmpty(text: string, file: string): YamlFile {
  const yaml = parseYaml(text, file);
  if (yaml.value) return yaml;
  throw new ReviewgapError(`${file} is empty.`, {
    hint: 'Delete it to begin again from the starter.',
    code: 'bad-file',
  });
}

/** Linking an issue or rewording a rule moves no gap, and so breaks no trend. */
function placingPartOf({ rule, check, issues, fixedOn, ...rest }: Topic): unknown {
  return rest;
}
