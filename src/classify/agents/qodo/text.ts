import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import { place, type StatedPlace } from '../common/places.js';

export const clutter: Clutter = {
  folds:
    /^(?:evidence|code|referred code|relevance|resolution reason|suggestion impact:?)$|^suggestion importance|^compliance status legend/,
  lines:
    /^(?:description$|resolving commit: |(?:dismiss \| )?view$|- \[[ x]\] (?:apply|more|update)|learn more about managing compliance|\[?\S{1,300} ?\[[rl]?\d+(?:-[rl]?\d+)?\]$)/,
};

const PLACE = /(?:[[>]|↗ )([^\s[\]<>]{1,400}) ?\[[RL]?(\d{1,7})(?:-[RL]?(\d{1,7}))?\](?:\]\(|<\/)/;
const DIFF_LINES = /#diff-[\da-f]{8,64}R(\d{1,7})(?:-R(\d{1,7}))?/;

/** From a link such as `[src/a.ts[R4-9]](…)`. Some links give the lines alone. */
export function placeIn(source: string): StatedPlace {
  const [, path, first, last] = PLACE.exec(source) ?? [];
  if (path) return place(path, first, last);
  const lines = DIFF_LINES.exec(source);
  return place(undefined, lines?.[1], lines?.[2]);
}

/** Qodo sets names in bold italics and wraps its lines by hand. */
export function proseIn(source: string): string {
  const unwrapped = source
    .replace(/<b><i>|<\/i><\/b>/g, '`')
    .replace(/ <br>/g, ' ')
    .replace('`[To ensure code accuracy, apply this suggestion manually]`', '');
  return cleanText(unwrapped, clutter).replace(/^Description\n+/, '');
}
