export const SECONDARY_LIMIT = {
  status: 403,
  headers: { 'retry-after': 1 },
  body: { message: 'You have exceeded a secondary rate limit.' },
};

/** GitHub's limit on GraphQL: the queries that ended in the last minute may have taken a minute. */
export function timeLimit(minuteMs = 60_000) {
  const charges = [];
  const spent = () =>
    charges
      .filter(({ end }) => end > performance.now() - minuteMs)
      .reduce((total, { milliseconds }) => total + milliseconds, 0);
  return {
    isSpent: () => spent() > minuteMs,
    charge: (milliseconds) => void charges.push({ end: performance.now(), milliseconds }),
  };
}
