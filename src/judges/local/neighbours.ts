import type { ParsedStatement } from './parsed-statement.js';
import { placesHolding, placesToSearch } from './place.js';

/** Gives the points that are worth comparing with one, in the order of their list. */
export type Neighbours<Point> = (point: ParsedStatement) => Point[];

/** The points at one place, as positions in their list. */
interface Group {
  members: number[];
  /** By key, the members that hold it. It is built only for a group that is too large to try whole. */
  holders: Map<string, number[]>;
  indexed: number;
}

/** Up to this many points, all are compared. Few real PRs have more. */
const COMPARED_WHOLE = 40;
const TAKEN_FROM_GROUP = 8;
/** How many entries of a group's index one search may read. */
const MOST_READ = 150;

/**
 * To compare each point with every other takes quadratic time. So of a long list, a point meets only
 * the few that share its rarest words: on its lines, in its file, and anywhere. The list may grow.
 */
export function neighboursIn<Point extends ParsedStatement>(points: Point[]): Neighbours<Point> {
  const groups = new Map<string, Group>();
  let grouped = 0;
  return (point) => {
    if (points.length <= COMPARED_WHOLE) return points;
    for (const { statement } of points.slice(grouped)) {
      for (const place of placesHolding(statement)) {
        const group: Group = groups.get(place) ?? { members: [], holders: new Map(), indexed: 0 };
        groups.set(place, group);
        group.members.push(grouped);
      }
      grouped++;
    }
    const keys = searchKeys(point);
    const found = placesToSearch(point.statement).flatMap((place) => {
      const group = groups.get(place);
      return group ? likeliestOf(group, keys, points) : [];
    });
    return [...new Set(found)].sort((a, b) => a - b).flatMap((position) => points[position] ?? []);
  };
}

function likeliestOf(group: Group, keys: string[], points: ParsedStatement[]): number[] {
  if (group.members.length <= TAKEN_FROM_GROUP) return group.members;
  indexNewMembers(group, points);
  const rarestFirst = keys
    .map((key) => group.holders.get(key) ?? [])
    .sort((a, b) => a.length - b.length);
  const scores = new Map<number, number>();
  let unread = MOST_READ;
  for (const holders of rarestFirst) {
    const read = holders.slice(0, unread);
    const rarity = Math.log(1 + group.members.length / holders.length);
    for (const position of read) scores.set(position, (scores.get(position) ?? 0) + rarity);
    unread -= read.length;
  }
  const ranked = [...scores].sort(([, a], [, b]) => b - a);
  return ranked.slice(0, TAKEN_FROM_GROUP).map(([position]) => position);
}

function indexNewMembers(group: Group, points: ParsedStatement[]): void {
  for (const position of group.members.slice(group.indexed)) {
    for (const key of searchKeys(points[position] as ParsedStatement)) {
      const holders = group.holders.get(key);
      if (holders) holders.push(position);
      else group.holders.set(key, [position]);
    }
  }
  group.indexed = group.members.length;
}

/** Where all comments draw on the same few words, pairs of them and the whole still tell them apart. */
function searchKeys({ entries, edit, statement }: ParsedStatement): string[] {
  const keys = [...entries.keys()];
  const pairs = keys.slice(1).map((key, index) => `${keys[index]} ${key}`);
  return [...keys, ...pairs, `=${keys.toSorted().join()}`, `=${edit?.result ?? statement.text}`];
}
