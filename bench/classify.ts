// Whether classifying keeps every item of the real PRs, and takes time in proportion to a PR's size.
// Usage: npx tsx bench/classify.ts DATA
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { classifyPull, machineLogins, writingOn } from '../src/classify/classify-pull.js';
import { parseJson } from '../src/files/parse-json.js';
import { MEGABYTE, readText } from '../src/files/read-text.js';
import { recordFromRest } from '../src/github/record-from-rest.js';
import { restBundle } from '../src/github/rest-schemas.js';
import { groupBy, sum } from '../src/util/collections.js';
import { bullet, CODER, findingsRun, REVIEWER, sticky } from '../test/support/fullsend.js';
import { at, comment, inline, replyTo, review, sha } from '../test/support/pull-files.js';
import { pullRecord } from '../test/support/records.js';
import { buildTable } from '../test/support/robots.js';

const SETTINGS = { customAgents: [{ id: 'house', logins: ['helper[bot]'] }], ignoreLogins: [] };
const GROWTH = 8;
const MOST_SLOWDOWN = 2 * GROWTH;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** It differs for each PR, or the small PR would be timed with all its texts already read. */
let step = 0;
const point = (index) =>
  `Cursor ${index} stays open after error ${index * 7} in step ${index * 3 + step}.`;
const leak = (index) => bullet('resource-leak', `src/pager.ts:${index + 1}`, point(index));
const byBot = (login, body) => ({ issue_comments: [comment(login, body)] });

const SHAPES = {
  'runs in a sticky': (size) =>
    byBot(REVIEWER, sticky(...times(size, (index) => findingsRun(1, { High: leak(index) })))),
  'findings in a run': (size) =>
    byBot(REVIEWER, sticky(findingsRun(1, { High: times(size, leak).join('\n') }))),
  'entries in a list': (size) => byBot('helper[bot]', times(size, leak).join('\n')),
  'rounds on one line': (size) => ({
    reviews: times(size, (id) => review('Copilot', '', { id: id + 1, submitted_at: at(id * 5) })),
    review_comments: times(size, (id) =>
      inline('Copilot', point(id % 50), { pull_request_review_id: id + 1, commit_id: sha(id % 9) }),
    ),
  }),
  'replies in a thread': (size) => {
    const root = inline('Copilot', point(0));
    return { review_comments: [root, ...times(size, () => replyTo(root, 'pr-author', 'Agreed.'))] };
  },
  'comments that quote findings': (size) => ({
    review_comments: times(size, (line) => inline('Copilot', point(line), { line: line + 1 })),
    issue_comments: times(size, (index) => comment('pr-author', `> ${point(index)}\n\nFixed.`)),
  }),
  'reports of a robot': (size) => ({
    issue_comments: times(size, (index) => comment('shop-qa', buildTable(index + 10_000 * step))),
  }),
  'reports of the fix agent': (size) => ({
    issue_comments: [
      comment(REVIEWER, sticky(findingsRun(1, { High: times(size, leak).join('\n') }))),
      ...times(size, (index) =>
        comment(
          CODER,
          `### Fix agent\n\n**Fixed (1):**\n1. **${point(index)}** (\`src/pager.ts\`)`,
        ),
      ),
    ],
  }),
};

/** The least CPU time of three tries at some PRs of a shape, in milliseconds for each PR. */
function cost(build, size, pulls) {
  const tries = times(3, () => {
    const records = times(pulls, () => {
      step++;
      return pullRecord(build(size));
    });
    const before = process.cpuUsage();
    for (const record of records) classifyPull(record, SETTINGS);
    return process.cpuUsage(before).user / 1000 / pulls;
  });
  return Math.min(...tries);
}

function readRecords(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => parseJson(readText(join(folder, name), 100 * MEGABYTE), name))
    .map((file) => recordFromRest(restBundle.parse(file)));
}

const [shared] = process.argv.slice(2);
if (!shared) {
  console.error('Usage: npx tsx bench/classify.ts <folder that holds corpus/>');
  process.exit(2);
}

const records = readRecords(join(shared, 'corpus', 'prs'));
const writing = records.flatMap(writingOn);
const machines = machineLogins(writing);
const pulls = records.map((record) => classifyPull(record, { ...SETTINGS, machines }));
const items = pulls.flatMap((pull) => pull.items);
const posts = sum(
  records.map((one) => one.reviews.length + one.review_comments.length + one.issue_comments.length),
);
console.log(`${records.length} PRs: ${items.length} items, of ${posts} reviews and comments`);
for (const [name, group] of groupBy(items, (item) => item.class))
  console.log(`  ${name}: ${group.length}`);
console.log(`  agent findings: ${sum(pulls.map((pull) => pull.agent_findings.length))}`);
console.log(`  notices: ${sum(pulls.map((pull) => pull.notices.length))}`);
const accounts = new Set(writing.map(({ login }) => login));
console.log(`  machines among ${accounts.size} ordinary accounts: ${[...machines].join(', ')}`);

console.log(`\nTime for a PR ${GROWTH} times the size (it fails above ${MOST_SLOWDOWN} times)`);
const slowdowns = Object.entries(SHAPES).map(([name, build]) => {
  const large = cost(build, 250 * GROWTH, 1);
  // One small PR takes too few milliseconds to time.
  const slowdown = large / cost(build, 250, GROWTH);
  console.log(`  ${name}: ${slowdown.toFixed(1)} (${large.toFixed(0)} ms)`);
  return slowdown;
});
if (items.length !== posts || Math.max(...slowdowns) > MOST_SLOWDOWN) process.exitCode = 1;
