/** Thrown from a resolver, it becomes an error with GitHub's `type`, such as `NOT_FOUND`. */
export function typedError(type, message = `Failed with ${type}.`) {
  return Object.assign(new Error(message), { type });
}

/** One page of a GraphQL list, under GitHub's rules for page sizes. */
export function connection(items, { first, last, after, before }, wrap = (item) => item) {
  const size = first ?? last;
  if (size > 100 || size < 1) throw typedError('EXCESSIVE_PAGINATION');
  const [from, to] = [Number(after ?? 0), before ? Number(before) - 1 : items.length];
  const start = last ? Math.max(from, to - last) : from;
  const end = first ? Math.min(to, start + first) : to;
  return {
    totalCount: items.length,
    nodes() {
      if (!size) throw typedError('MISSING_PAGINATION_BOUNDARIES');
      return items.slice(start, end).map((item) => wrap(item));
    },
    pageInfo: {
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: start < end ? String(start + 1) : null,
      endCursor: start < end ? String(end) : null,
    },
  };
}
