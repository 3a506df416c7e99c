const MOST_SHARED = 50_000;
const pool = new Map<string, unknown>();

/** A copy that keeps nothing else alive, as a slice of a string keeps the whole string. */
export function copied<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** One copy for all equal values, so never change it. For what many audits have in common. */
export function shared<T>(value: T): T {
  const key = JSON.stringify(value);
  if (pool.size >= MOST_SHARED) pool.clear();
  if (!pool.has(key)) pool.set(key, JSON.parse(key));
  return pool.get(key) as T;
}
