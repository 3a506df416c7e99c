import type { z } from 'zod';
import { foldName } from '../util/closest-name.js';
import { readText } from './read-text.js';
import { type ParsedFile, refuseNewerFormat, validateFile } from './validate.js';

/** A kind of file that people keep, and that names its format under the key `version`. */
export interface FileFormat<Schema extends z.ZodType, Parsed extends ParsedFile> {
  /** The newest format that this release reads. */
  version: number;
  maxBytes: number;
  parse(text: string, file: string): Parsed;
  schema: Schema;
}

export function readVersioned<Schema extends z.ZodType, Parsed extends ParsedFile>(
  format: FileFormat<Schema, Parsed>,
  path: string,
): Parsed & { content: z.output<Schema> } {
  return parseVersioned(format, readText(path, format.maxBytes), path);
}

/** The version is checked first, so that a later release's file is not blamed for unknown keys. */
export function parseVersioned<Schema extends z.ZodType, Parsed extends ParsedFile>(
  { version, parse, schema }: FileFormat<Schema, Parsed>,
  text: string,
  file: string,
): Parsed & { content: z.output<Schema> } {
  const parsed = parse(text, file);
  const [, found] =
    Object.entries(parsed.value ?? {}).find(([key]) => foldName(key) === 'version') ?? [];
  refuseNewerFormat(found, version, file);
  return { ...parsed, content: validateFile(schema, parsed) };
}
