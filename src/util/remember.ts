/** In characters. It holds the comments of a few large PRs, and bounds the memory. */
const MOST_REMEMBERED = 500_000;

/** A function that works its value out at the first call, and keeps it. */
export function once<Value>(compute: () => Value): () => Value {
  let kept: { value: Value } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
}

/** A pure function of a text that keeps its recent results. Callers must not change them. */
export function remembering<Value extends object | string>(
  compute: (text: string) => Value,
): (text: string) => Value {
  const kept = new Map<string, Value>();
  let length = 0;
  return (text) => {
    const known = kept.get(text);
    if (known !== undefined) return known;
    if (length > MOST_REMEMBERED) {
      kept.clear();
      length = 0;
    }
    const value = compute(text);
    kept.set(text, value);
    length += text.length;
    return value;
  };
}

/** A pure function of an object that never changes, such as an index of a list. It runs once for each. */
export function onceForEach<Key extends object, Value extends object>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const kept = new WeakMap<Key, Value>();
  return (key) => {
    const value = kept.get(key) ?? compute(key);
    kept.set(key, value);
    return value;
  };
}
