const BATCH_SIZE = 4;

/** Groups of ids whose fixes may run side by side, because no two are on one file. */
export function batchesOf(items: { id: string; path: string | null }[]): string[][] {
  const batches: (typeof items)[] = [];
  for (const item of items.filter(({ path }) => path !== null)) {
    const batch = batches.find(
      (members) => members.length < BATCH_SIZE && members.every(({ path }) => path !== item.path),
    );
    if (batch) batch.push(item);
    else batches.push([item]);
  }
  // An item with no path could touch anything.
  const alone = items.filter(({ path }) => path === null).map((item) => [item]);
  return [...batches, ...alone].map((members) => members.map(({ id }) => id));
}
