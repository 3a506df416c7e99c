import { existsSync } from 'node:fs';
import { z } from 'zod';
import { parseYaml, type YamlFile } from '../../files/parse-yaml.js';
import { MEGABYTE, readText } from '../../files/read-text.js';
import { typedObject, typedWord } from '../../files/validate.js';
import { parseVersioned } from '../../files/versioned-file.js';
import { diagnosticCategory } from '../../model/diagnostic-category.js';
import { pointId, splitPointId } from '../../model/finding.js';
import {
  formatPullRef,
  fragmentOf,
  type ItemRef,
  type PullRef,
  parsePullRef,
} from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { ReviewgapError } from '../../util/errors.js';
import {
  type Correction,
  correctsAnything,
  isBotRuling,
  type PullCorrections,
  RULINGS,
} from './correction.js';

export const CORRECTIONS_VERSION = 1;

export interface CommentRef extends PullRef {
  item: ItemRef;
  /** The number of one of the comment's points. */
  point?: number | undefined;
  /** What tells apart the findings in a bot's summary: the `.3fa9c210` that ends their ids. */
  suffix?: string | undefined;
}

export interface CorrectionEntry {
  /** The comment's URL, as the file has it. */
  comment: string;
  /** The file and line. */
  place: string;
  ref: CommentRef;
  correction: Correction;
}

export interface CorrectionsFile {
  yaml: YamlFile;
  /** In the order of the file. */
  entries: CorrectionEntry[];
}

const name = z.string().trim().min(1, 'is empty');

const entry = typedObject({
  comment: name.refine(
    (text) => commentRefOf(text) !== undefined,
    'is not the URL of a comment; it should end like #discussion_r123',
  ),
  point: name
    .regex(/^[1-9]\d{0,3}$/, 'is not a whole number above 0')
    .transform(Number)
    .optional(),
  quote: name.optional(),
  is: typedWord(RULINGS).optional(),
  matches: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(name))
    .optional(),
  serious: typedWord(['true', 'false', 'yes', 'no'])
    .transform((word) => word === 'true' || word === 'yes')
    .optional(),
  category: diagnosticCategory.optional(),
  topic: name.optional(),
  note: z.string().trim().optional(),
})
  .refine(correctsAnything, 'needs "is", "serious", "category" or "topic"')
  .refine(
    ({ is, ...rest }) => !isBotRuling(is) || !correctsAnything(rest),
    'a bot\'s finding takes no "serious", "category" or "topic"',
  )
  .refine(
    ({ is, matches = [] }) => (is === 'matched') === matches.length > 0,
    '"is: matched" and "matches" go together',
  );

const CORRECTIONS_FORMAT = {
  version: CORRECTIONS_VERSION,
  maxBytes: 8 * MEGABYTE,
  parse: parseYaml,
  schema: z.preprocess(
    (value) => value || {},
    typedObject({
      version: z.literal(String(CORRECTIONS_VERSION)).optional(),
      corrections: z.preprocess((value) => value || [], z.array(entry)).default([]),
    }),
  ),
};

/** A file that is not there reads as an empty one. */
export function readCorrections(path: string): CorrectionsFile {
  const text = existsSync(path) ? readText(path, CORRECTIONS_FORMAT.maxBytes) : '';
  return parseCorrections(text, path);
}

export function parseCorrections(text: string, path: string): CorrectionsFile {
  const { content, ...yaml } = parseVersioned(CORRECTIONS_FORMAT, text, path);
  const places = new Map<string, number>();
  const at = (index: number): string => yaml.placeOf(['corrections', index]);
  const entries = content.corrections.map(({ comment, ...given }, place) => {
    const named = commentRefOf(comment) as CommentRef;
    const point = given.point ?? named.point;
    const [ref, correction] = point
      ? [
          { ...named, point },
          { ...given, point },
        ]
      : [named, given];
    const earlier = places.get(commentKey(ref));
    if (earlier !== undefined) {
      throw new ReviewgapError(`${at(place)}: this comment is also corrected at ${at(earlier)}.`, {
        hint: 'Keep one of the two entries.',
        code: 'bad-file',
      });
    }
    places.set(commentKey(ref), place);
    return { comment, place: at(place), ref, correction };
  });
  return { yaml, entries };
}

/** Looks up a PR's corrections. */
export function correctionsByPull(entries: CorrectionEntry[]): (ref: PullRef) => PullCorrections {
  const byPull = new Map<string, Map<string, Correction>>();
  for (const { ref, correction } of entries) {
    const own = byPull.get(pullKey(ref)) ?? new Map();
    byPull.set(pullKey(ref), own.set(pointIdOf(ref), correction));
  }
  return (ref) => byPull.get(pullKey(ref)) ?? new Map();
}

export function commentKey(ref: CommentRef): string {
  return `${pullKey(ref)}#${pointIdOf(ref)}`;
}

export function pointIdOf({ item, suffix = '', point = 1 }: CommentRef): string {
  return pointId(`${fragmentOf(item)}${suffix}`, point);
}

/** Reads a comment's URL or a finding's id, either of which may end in a point's number. */
export function commentRefOf(text: string): CommentRef | undefined {
  const [, inSummary, suffix] = /^(.*\d)(\.[\da-f]{8}(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  const { comment, point } = splitPointId(inSummary ?? text.trim());
  try {
    const { repo, number, item } = parsePullRef(comment);
    return item ? { repo, number, item, point: point ?? undefined, suffix } : undefined;
  } catch {
    return undefined;
  }
}

function pullKey({ repo, number }: PullRef): string {
  return formatPullRef({ repo: repoKey(repo), number });
}
