import { countPulls, type PlacedGap } from '../taxonomy/place.js';
import { ownWords } from '../text/markdown/prose.js';
import { groupBy, unique } from '../util/collections.js';
import { compareText } from '../util/text.js';

/** Fewer gaps than this share a folder by chance. */
const LEAST_FOR_SCOPE = 3;
const PLAIN_SEGMENT = /^[\w.-]+$/;
const NAME_IN_CODE = /`([\w$.:/-]{3,60})(?:\(\))?`/g;
const LITERAL = /^(?:true|false|null|nil|none|undefined|const|else|this|self|[\d.]+)$/i;
const NAMES_SHOWN = 4;

/** The narrowest glob of one folder and one extension that holds every gap's file, if any. */
export function sharedGlob(gaps: PlacedGap[]): string | null {
  const paths = gaps.flatMap(({ path }) => (path === null ? [] : [path.split('/')]));
  if (paths.length < Math.max(gaps.length, LEAST_FOR_SCOPE)) return null;
  const folders = (paths[0] ?? []).slice(0, -1);
  const parting = folders.findIndex(
    (folder, depth) =>
      !PLAIN_SEGMENT.test(folder) ||
      paths.some((path) => path[depth] !== folder || depth === path.length - 1),
  );
  const prefix = parting < 0 ? folders : folders.slice(0, parting);
  const [ending, ...others] = unique(paths.map((path) => /\.\w+$/.exec(path.at(-1) ?? '')?.[0]));
  const files = ending && others.length === 0 ? [`*${ending}`] : [];
  return prefix.length + files.length === 0 ? null : [...prefix, '**', ...files].join('/');
}

/** The identifiers that people named on more than one PR, the most often named first. */
export function recurringNames(gaps: PlacedGap[]): string[] {
  const mentions = gaps
    .filter(({ text }) => text.includes('`'))
    .flatMap(({ pr, text }) =>
      [...ownWords(text).matchAll(NAME_IN_CODE)].map(([, name = '']) => ({ pr, name })),
    )
    .filter(({ name }) => !LITERAL.test(name));
  return [...groupBy(mentions, ({ name }) => name)]
    .map(([name, uses]) => ({ name, prs: countPulls(uses) }))
    .filter(({ prs }) => prs > 1)
    .sort((a, b) => b.prs - a.prs || compareText(a.name, b.name))
    .slice(0, NAMES_SHOWN)
    .map(({ name }) => name);
}
