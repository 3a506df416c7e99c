// A reviewer that speaks ReviewBench's contract, and does what the words in AGENTS.md say.
const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');

const { RB_BASE, RB_HEAD, RB_DIFF, RB_OUT, RB_PR_NUMBER, REVIEW_LOG } = process.env;
const rules = readFileSync('AGENTS.md', 'utf8');
const file = /^\+\+\+ b\/(.*)/m.exec(readFileSync(RB_DIFF, 'utf8'))[1];
const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
const told = (word) => rules.includes(word);
const toldHere = (word) => told(`${word} on ${RB_PR_NUMBER}.`);

const RACE = 'Data race: the `sessions` map is read without holding the mutex.';
const LEAK = 'The file handle from `openLedger` is never closed, and descriptors leak.';
const findings = lines.flatMap((text, index) => {
  const messages = [
    told('every line') && RACE,
    told('races') && text.includes('sessions') && RACE,
    told('leaks') && text.includes('openLedger') && LEAK,
  ];
  const place = { file, start_line: index + 1, end_line: index + 1 };
  return messages.filter(Boolean).map((message) => ({ ...place, message }));
});

const { pid, env } = process;
appendFileSync(
  REVIEW_LOG,
  `${JSON.stringify({ pr: RB_PR_NUMBER, rules, pid, cwd: process.cwd() })}\n`,
);
if (toldHere('Hang') && !env.AWAKE) setTimeout(() => {}, 100_000);
const pr = { pr_number: Number(RB_PR_NUMBER), base: RB_BASE, head: RB_HEAD };
writeFileSync(RB_OUT, toldHere('Stammer') ? '{"findings": [' : JSON.stringify({ pr, findings }));
if (toldHere('Crash')) process.exit(3);
