const MOST_SHARED = 50_000;
const pool = new Map<string, unknown>();

/** A deep copy. In V8 a 90-character slice of a comment would keep the whole comment in memory. */
export function detachedCopy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** One object for all equal values, such as the judge of 10,000 audits. Never change the result. */
export function shared<T>(value: T): T {
  const key = JSON.stringify(value);
  if (pool.size >= MOST_SHARED) pool.clear();
  if (!pool.has(key)) pool.set(key, JSON.parse(key));
  return pool.get(key) as T;
}
