import { z } from 'zod';
import { foldName, suggestName } from '../util/closest-name.js';
import { ReviewgapError } from '../util/errors.js';

export interface ParsedFile {
  file: string;
  value: unknown;
  /** `file:line` of the nearest node that exists on a path, where the parser knows lines. */
  placeOf?(path: readonly PropertyKey[]): string;
}

const ISSUES_SHOWN = 3;

/**
 * Checks outside data against a schema. The error names `source`, the place and the problem.
 * A function as `source` gives each problem its own, such as a file and a line.
 */
export function validate<T extends z.ZodType>(
  schema: T,
  value: unknown,
  source: string | ((issue: z.core.$ZodIssue) => string),
): z.output<T> {
  const name = typeof source === 'string' ? source : 'The file';
  const result = withinDepth(name, () => schema.safeParse(value, { error: describePlainly }));
  if (result.success) return result.data;

  // A mistyped key comes first, because it usually explains a missing one.
  const issues = result.error.issues.toSorted(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  const problems = issues
    .slice(0, ISSUES_SHOWN)
    .map(
      (issue) => `${typeof source === 'string' ? '' : `${source(issue)}: `}${describeIssue(issue)}`,
    );
  if (issues.length > ISSUES_SHOWN) problems.push(`And ${issues.length - ISSUES_SHOWN} more.`);
  const message =
    typeof source === 'string' ? `${source}: ${problems.join(' ')}` : problems.join('\n');
  throw new ReviewgapError(message, { code: 'bad-file' });
}

/** Like `validate`, with the line of each problem where that is known. */
export function validateFile<T extends z.ZodType>(
  schema: T,
  { file, value, placeOf }: ParsedFile,
): z.output<T> {
  if (!placeOf) return validate(schema, value, file);
  return validate(schema, value, (issue) =>
    placeOf(issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys] : issue.path),
  );
}

/** Runs a recursive reader. Input such as 200,000 `[` overflows the stack, and is then named. */
export function withinDepth<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new ReviewgapError(`${source} is nested too deeply to read.`, {
      code: 'bad-file',
      cause,
    });
  }
}

/** An object that people type. Keys may be in any letter case; an unknown one gets a suggestion. */
export function typedObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape);
  const object = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => describeStrayKey(key, keys)).join(' ')
        : undefined,
  });
  return z.preprocess((value) => respellKeys(value, keys), object);
}

/** One of some fixed words, in any letter case. */
export function typedWord<const Words extends readonly [string, ...string[]]>(words: Words) {
  const word = z.enum(words, {
    error: ({ input }) =>
      typeof input === 'string' ? `"${input}" is unknown. ${suggestName(input, words)}` : undefined,
  });
  return z.preprocess((value) => (typeof value === 'string' ? respell(value, words) : value), word);
}

/** Refuses a file that a later release wrote, before anything misreads or overwrites it. */
export function refuseNewerFormat(found: unknown, supported: number, source: string): void {
  if (typeof found === 'object' || !(Number(found) > supported)) return;
  throw new ReviewgapError(
    `${source} is in format ${found}, and this release of reviewgap reads up to ${supported}.`,
    { hint: 'Upgrade reviewgap. The file was left untouched.', code: 'newer-format' },
  );
}

function respell(name: string, known: readonly string[]): string {
  return known.find((candidate) => foldName(candidate) === foldName(name)) ?? name;
}

function respellKeys(value: unknown, keys: string[]): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const respelled = new Map<string, unknown>();
  for (const [key, entry] of Object.entries(value)) {
    const name = respell(key, keys);
    // A second spelling of one key keeps its own, so that it is reported and not dropped.
    respelled.set(respelled.has(name) || Object.hasOwn(value, name) ? key : name, entry);
  }
  return Object.fromEntries(respelled);
}

function describeStrayKey(key: string, keys: string[]): string {
  const known = respell(key, keys);
  if (known !== key) return `"${key}" repeats the key "${known}".`;
  return `Unknown key "${key}". ${suggestName(key, keys)}`;
}

function describePlainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'is missing';
  const isQuoted =
    issue.code === 'invalid_value' && issue.values.some((value) => String(value) === issue.input);
  return isQuoted ? `is text; write ${issue.input} without quotes` : undefined;
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const problem = message.replace(/^Invalid input: /, '').replace(/[^.?]$/, '$&.');
  if (path.length === 0) return problem;
  return `${z.core.toDotPath(path)}${problem.startsWith('is ') ? '' : ':'} ${problem}`;
}
