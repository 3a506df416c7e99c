/** How many values have each key. Every key is there, in the order given. */
export function tally<Key extends string>(
  keys: readonly Key[],
  values: Iterable<string | null | undefined>,
): Record<Key, number> {
  const counts = new Map<unknown, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return Object.fromEntries(keys.map((key) => [key, counts.get(key) ?? 0])) as Record<Key, number>;
}

export function countWhere<T>(values: readonly T[], test: (value: T) => boolean): number {
  return values.reduce((total, value) => total + (test(value) ? 1 : 0), 0);
}

/** The first `most` of a list, with how long it was. */
export function cap<T>(values: readonly T[], most: number): { total: number; items: T[] } {
  return { total: values.length, items: values.slice(0, most) };
}
