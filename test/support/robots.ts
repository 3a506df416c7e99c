// Invented comments of CI robots. Each takes a number, which varies its figures.

export const buildTable = (n) =>
  [
    n % 2 ? ':broken_heart: **-1 overall**' : ':confetti_ball: **+1 overall**',
    '',
    '| Vote | Step | Time | Comment |',
    '|:--:|--:|--:|:--|',
    `| +1 | compile | ${n}m 4s | main passed |`,
    `| -1 | style | 0m ${n}s | [log](https://ci.example.com/job/${n}/style.txt) has ${n} new warnings |`,
    `| -1 | tests | 1${n}m 2s | The patch has no new tests. Please add some for ${'abcdefghijklmnop'[n % 16]}lpha. |`,
  ].join('\n');

export const signedTable = (n) => `${buildTable(n)}\n\nThis message was automatically generated.`;
