import type { GitHub } from '../../github/client.js';
import { listOpenPulls, type OpenPulls } from '../../github/live/open-pulls.js';

/** Which open pull requests are worth reading. It is only a cache: a new one names them all. */
export interface ChangedPulls {
  next(): Promise<number[]>;
  /** Names this one again next time, changed or not. */
  revisit(number: number): void;
}

/** `updated_at` counts whole seconds, so a second comment can hide behind the first. */
const READS_PER_CHANGE = 2;
/** An edit of an inline comment, or a grant of access, may move no date at all. */
const POLLS_BETWEEN_FULL_READS = 60;

export function changedPulls(github: GitHub, repo: string): ChangedPulls {
  let listing: OpenPulls | undefined;
  let known = new Map<number, { updated_at: string; readsOwed: number }>();
  let polls = 0;
  return {
    async next() {
      listing = await listOpenPulls(github, repo, listing);
      const readsAll = ++polls % POLLS_BETWEEN_FULL_READS === 0;
      known = new Map(
        listing.pulls.map(({ number, updated_at }) => {
          const earlier = known.get(number);
          const readsOwed =
            earlier?.updated_at === updated_at ? earlier.readsOwed - 1 : READS_PER_CHANGE;
          return [number, { updated_at, readsOwed }];
        }),
      );
      return [...known]
        .filter(([, { readsOwed }]) => readsAll || readsOwed > 0)
        .map(([number]) => number);
    },
    revisit: (number) => void known.delete(number),
  };
}
