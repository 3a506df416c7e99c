// Whether `audit` takes time in proportion to one PR's comments, and still finds the true matches
// among them. Build first.
// Usage: npx tsx bench/audit-scale.ts [SHAPE…]
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../src/files/write-text.js';
import {
  at,
  comment,
  commit,
  inline,
  pullFile,
  replyTo,
  review,
} from '../test/support/pull-files.js';
import { inWorkspace, printFigure, succeeded, timeCli } from './gather/measure.js';

const [SMALL, LARGE] = [300, 3000];
const MOST_SLOWDOWN = 15;
const BOTS = ['Copilot', 'gemini-code-assist[bot]'];

const NOUNS = 'cache lock queue buffer token header cursor socket timer ledger parser'.split(' ');
const FAULTS = ['is never released', 'can be null', 'is not validated', 'swallows the error'];
/** What a bot and a person each say of one problem, hidden among all the rest. */
const TRUE_MATCHES = [
  [
    '`parseLocale` drops the region, so Brazilian readers get European spelling. Keep the region.',
    'Brazilian readers get European spelling because `parseLocale` drops the region. Please keep it.',
  ],
  [
    'The `refundTotal` is rounded down twice, which shortchanges the customer by a cent.',
    'We should not round `refundTotal` down twice: it shortchanges the customer by a cent.',
  ],
];

const inFiles = (index) => ({ path: `src/part${index % 200}.ts`, line: 1 + index });
const inOneFile = (index) => ({ path: 'src/all.ts', line: 1 + index });
const onOneLine = () => ({ path: 'src/all.ts', line: 1 });

const SHAPES = {
  files: { place: inFiles },
  'one-file': { place: inOneFile },
  'one-line': { place: onOneLine },
  'same-words': { place: inOneFile, words: () => 'The lock is never released. Please release it.' },
  'later-commit': { place: inOneFile, onLaterCommit: true },
  'two-bots': { place: inOneFile, bots: 2 },
  conversation: { place: inFiles, inConversation: true },
  replies: { place: inFiles, inOneThread: true },
  rounds: { place: inOneFile, inRounds: true },
  commits: { place: inOneFile, inRounds: true, onLaterCommit: true, pushesEachRound: true },
};

let seed = 1;
function pick(list) {
  seed = (seed * 48271) % 2147483647;
  return list[seed % list.length];
}

function fewWords() {
  return `The ${pick(NOUNS)} ${pick(NOUNS)} of the ${pick(NOUNS)} ${pick(FAULTS)}. Please check the ${pick(NOUNS)} first.`;
}

const commitId = (number) => hash('sha1', String(number));

function pullOf(size, shape) {
  const { place, words = fewWords, bots = 1, inConversation, inOneThread } = shape;
  const { inRounds, onLaterCommit, pushesEachRound } = shape;
  const texts = (side) =>
    Array.from({ length: size }, (_, index) => TRUE_MATCHES[size - 1 - index]?.[side] ?? words());
  const reviews = new Map();
  const posted = (login, text, index, minutes) => {
    const key = `${login} ${inRounds ? index : 0}`;
    const created_at = at(minutes + (inRounds ? index * 5 : 0));
    const isLater = onLaterCommit && login === 'alice';
    const commit_id = commitId((pushesEachRound ? 2 * index : 0) + (isLater ? 1 : 0));
    if (!reviews.has(key))
      reviews.set(key, review(login, '', { submitted_at: created_at, commit_id }));
    const pull_request_review_id = reviews.get(key).id;
    const code = `+const step${index} = ${isLater ? 'begin' : 'start'}();`;
    return inline(login, text, {
      ...place(index),
      commit_id,
      diff_hunk: `@@ -1 +1,2 @@\n {\n${code}`,
      pull_request_review_id,
      created_at,
    });
  };
  const byBots = texts(0).map((text, index) => posted(BOTS[index % bots], text, index, 10));
  const byPerson = texts(1).map((text, index) =>
    inConversation ? comment('alice', text) : posted('alice', text, index, 12),
  );
  const replies = inOneThread ? texts(1).slice(0, -TRUE_MATCHES.length) : [];
  const pushes = pushesEachRound ? 2 * size : 2;
  return pullFile({
    pull: { head: { sha: commitId(pushes - 1) } },
    commits: Array.from({ length: pushes }, (_, number) => commit(commitId(number))),
    reviews: [...reviews.values()],
    review_comments: [
      ...byBots,
      ...(inConversation ? [] : byPerson),
      ...replies.map((text) => replyTo(byBots[0], 'bob', text)),
    ],
    issue_comments: inConversation ? byPerson : [],
  });
}

function measure(size, shape) {
  return inWorkspace(async (dir) => {
    const from = join(dir, 'prs');
    makeFolder(from);
    writeFileSync(join(from, 'acme__shop__1.json'), JSON.stringify(pullOf(size, shape)));
    const run = async (...args) => succeeded(await timeCli([...args, '--dir', dir, '--offline']));
    const gather = await run('gather', '--from', from);
    const audit = await run('audit', 'acme/shop#1', '--json');
    const matched = JSON.stringify(JSON.parse(audit.stdout).matched);
    const found = TRUE_MATCHES.filter(([, text]) => matched.includes(text)).length;
    return { gather: gather.cpuSeconds, audit: audit.cpuSeconds, found };
  });
}

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(SHAPES)) {
  const small = await measure(SMALL, SHAPES[name]);
  const large = await measure(LARGE, SHAPES[name]);
  const stages = ['audit', 'gather'].map((stage) => ({
    stage,
    times: large[stage] / small[stage],
  }));
  const costs = stages.map(
    ({ stage, times }) =>
      `${stage} ${small[stage].toFixed(1)} s to ${large[stage].toFixed(1)} s of CPU, ${times.toFixed(1)} times`,
  );
  printFigure(
    name,
    `${costs.join('; ')}; ${large.found} of ${TRUE_MATCHES.length} true matches`,
    `at most ${MOST_SLOWDOWN} times, and all`,
    stages.every(({ times }) => times <= MOST_SLOWDOWN) && large.found === TRUE_MATCHES.length,
  );
}
