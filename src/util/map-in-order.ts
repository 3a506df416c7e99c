/** Yields the results in the order of `values`, with at most `window` of them under way. */
export async function* mapInOrder<T, R>(
  values: Iterable<T>,
  window: number,
  work: (value: T) => Promise<R>,
): AsyncGenerator<R> {
  const underWay: Promise<R>[] = [];
  try {
    for (const value of values) {
      const result = work(value);
      // A failure waits for its turn, and is thrown then.
      result.catch(() => {});
      underWay.push(result);
      if (underWay.length >= window) yield await (underWay.shift() as Promise<R>);
    }
    for (let next = underWay.shift(); next; next = underWay.shift()) yield await next;
  } finally {
    await Promise.allSettled(underWay);
  }
}
