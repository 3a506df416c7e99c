import { parse } from 'yaml';
import { z } from 'zod';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { refuseNewerFormat, typedObject, validate } from '../../files/validate.js';
import { digest } from '../../util/digest.js';
import { packagePath } from '../../util/package-files.js';
import { TAXONOMY_VERSION, type Taxonomy } from './taxonomy.js';

const list = z.array(z.string()).default([]);
const optional = z.string().nullable().default(null);
const schema = typedObject({
  version: z.literal(TAXONOMY_VERSION),
  revision: z.int().default(1),
  lastCoreTopic: optional,
  topics: z.array(
    typedObject({
      id: z.string(),
      title: z.string(),
      definition: z.string(),
      examples: list,
      aliases: list,
      keywords: list,
      hints: list,
      paths: list,
      rule: optional,
      check: optional,
      issues: list,
      fixedOn: optional,
    }),
  ),
});

export function readTaxonomyText(path: string): string {
  return readText(path, MEGABYTE);
}

export function starterPath(): string {
  return packagePath('taxonomy', 'starter.yaml');
}

export function starterTaxonomy(): Taxonomy {
  return parseTaxonomy(readTaxonomyText(starterPath()), starterPath());
}

export function parseTaxonomy(text: string, file: string): Taxonomy {
  const value = parse(text);
  refuseNewerFormat(value?.version, TAXONOMY_VERSION, file);
  const { revision, lastCoreTopic, topics } = validate(schema, value, file);
  const coreSize = topics.findIndex(({ id }) => id === lastCoreTopic) + 1;
  return { revision, digest: digest([coreSize, topics]), topics, coreSize };
}
