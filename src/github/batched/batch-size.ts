/** How many questions go in a query. */
interface BatchSize {
  current(): number;
  passed(milliseconds: number): void;
  failed(questions: number): void;
}

// GitHub stops a query after ten seconds, and charges extra for it.
const SLOW_MS = 6000;

/** Halves on a failure. Grows back quickly to just below where it failed, and slowly beyond. */
export function createBatchSize(largest: number): BatchSize {
  let size = largest;
  let safe = largest;
  return {
    current: () => Math.floor(size),
    passed(milliseconds) {
      if (milliseconds > SLOW_MS) return;
      size = Math.min(largest, Math.max(size + 0.5, size * 1.1, Math.min(size * 2, safe)));
    },
    failed(questions) {
      // A lone question, or a batch that was far from full, says little about how many fit.
      if (questions === 1) return;
      if (questions >= Math.floor(size)) safe = questions * 0.75;
      size = Math.min(size, questions / 2);
    },
  };
}
