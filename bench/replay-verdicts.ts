// How often each verdict of `replay` comes out, in seeded simulations whose truth is known.
//   npx tsx bench/replay-verdicts.ts [ROUNDS]
import { FLOODING, HELPED, USUAL, verdictShares } from '../test/replay/simulation.js';

const rounds = Number(process.argv[2] ?? 2000);
const WORLDS = {
  'no change': { candidate: USUAL },
  'a rule that helps': { candidate: HELPED },
  'a flood': { candidate: FLOODING },
  'a flood on tiny diffs': { candidate: FLOODING, longestDiff: 3 },
};
const SIZES = [
  { prs: 8, repeats: 1 },
  { prs: 15, repeats: 1 },
  { prs: 15, repeats: 3 },
  { prs: 50, repeats: 1 },
];

const rows = Object.entries(WORLDS).flatMap(([world, arms]) =>
  SIZES.map((size) => {
    const shares = Object.entries(verdictShares({ ...arms, ...size, rounds }));
    const cells = shares.map(([verdict, share]) => [verdict, `${(100 * share).toFixed(1)}%`]);
    return { world, ...size, ...Object.fromEntries(cells) };
  }),
);
console.table(rows);
