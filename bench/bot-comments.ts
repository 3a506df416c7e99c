// How many labelled bot comments are read exactly: kind, number of findings and their severities.
// Usage: npx tsx bench/bot-comments.ts DATA
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { classifyPull } from '../src/classify/classify-pull.js';
import { parseJsonLines } from '../src/files/parse-json.js';
import { MEGABYTE, readText } from '../src/files/read-text.js';
import { groupBy } from '../src/util/collections.js';
import { defaultConfig } from '../src/workspace/config.js';
import { comment, inline, replyTo, review } from '../test/support/pull-files.js';
import { pullRecord } from '../test/support/records.js';

/** The smallest PR that can hold the comment. */
function postsFor({ login, channel, in_reply, body }) {
  // Some sources give an app's login as GraphQL does, without `[bot]`.
  const author = login === 'Copilot' || login.endsWith('[bot]') ? login : `${login}[bot]`;
  if (channel === 'review') return { reviews: [review(author, body)] };
  if (channel === 'issue_comment') return { issue_comments: [comment(author, body)] };
  if (!in_reply) return { review_comments: [inline(author, body)] };
  const root = inline('reviewer-a', 'Why is this needed?');
  return { review_comments: [root, replyTo(root, author, body)] };
}

function read(row) {
  const { kind, findings } = classifyPull(pullRecord(postsFor(row)), defaultConfig()).items.at(-1);
  return { kind, findings: findings.length, severities: findings.map(({ severity }) => severity) };
}

const [shared] = process.argv.slice(2);
if (!shared) {
  console.error('Usage: npx tsx bench/bot-comments.ts <folder that holds corpus/>');
  process.exit(2);
}

const path = join(shared, 'corpus', 'bot-comments.jsonl');
const results = parseJsonLines(readText(path, 100 * MEGABYTE), path).map(({ value: row }) => {
  const got = read(row);
  return { row, got, isExact: isDeepStrictEqual(got, row.expect) };
});
const tally = (some) => `${some.filter(({ isExact }) => isExact).length} of ${some.length}`;

for (const [bot, own] of groupBy(results, ({ row }) => row.bot)) {
  console.log(`${bot.padEnd(12)}${tally(own)}`);
}
const misses = results.filter(({ isExact }) => !isExact);
for (const { row, got } of misses) {
  console.log(`${row.id}: read ${JSON.stringify(got)}, labelled ${JSON.stringify(row.expect)}`);
}
const share = 1 - misses.length / results.length;
console.log(`Exact: ${tally(results)}, ${(100 * share).toFixed(1)}%`);
process.exitCode = misses.length === 0 ? 0 : 1;
