// How many of the corpus's gaps get a topic, how fast, and a random sample of placements to read.
// Usage: npx tsx bench/taxonomy.ts DATA [seed]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseJsonLines } from '../src/files/parse-json.js';
import { MEGABYTE, readText } from '../src/files/read-text.js';
import { auditPulls } from '../src/pipeline/audit/audit.js';
import { gather } from '../src/pipeline/gather.js';
import { openPulls } from '../src/pipeline/stored-pulls.js';
import { placeInTopic, topicOfGap } from '../src/taxonomy/place.js';
import { starterTaxonomy } from '../src/taxonomy/read-taxonomy.js';
import { digest } from '../src/util/digest.js';
import { compareText, excerpt } from '../src/util/text.js';
import { createContext } from '../src/workspace/context.js';

const MOST_UNCATEGORISED = 0.25;
const SAMPLE = 40;
const SMALL_RUN = 10_000;
const LARGE_RUN = 100_000;

const [shared, seed = '1'] = process.argv.slice(2);
if (!shared) {
  console.error('Usage: npx tsx bench/taxonomy.ts <folder that holds corpus/> [seed]');
  process.exit(2);
}
const taxonomy = starterTaxonomy();

async function auditCorpus() {
  const dir = mkdtempSync(join(tmpdir(), 'reviewgap-bench-'));
  const context = createContext({ dir, offline: true });
  await gather(context, { from: join(shared, 'corpus', 'prs') });
  const pulls = await openPulls(context);
  const audits = [];
  for await (const result of auditPulls(context, pulls, await pulls.list())) {
    if (!result.audit) throw new Error(result.reason);
    audits.push(result.audit);
  }
  await pulls.close();
  rmSync(dir, { recursive: true });
  return audits;
}

function labelled(name) {
  const path = join(shared, 'corpus', 'labelled', name);
  return parseJsonLines(readText(path, 100 * MEGABYTE), path).map(({ value }) => value);
}

function printUncategorised(name, remarks, note = '') {
  const count = remarks.filter((remark) => placeInTopic(taxonomy, remark).topic === null).length;
  const percent = ((100 * count) / remarks.length).toFixed(1);
  console.log(`  ${name}: ${count} of ${remarks.length} (${percent}%)${note}`);
  return count / remarks.length;
}

function printSample(name, remarks, mostOfOnePull = SAMPLE) {
  const taken = new Map();
  console.log(`\n${SAMPLE} placements of ${name}, sampled with seed ${seed}`);
  remarks
    .map((remark) => ({
      ...remark,
      ...placeInTopic(taxonomy, remark),
      hash: digest([seed, remark.id]),
    }))
    .filter(({ topic }) => topic !== null)
    .sort((a, b) => compareText(a.hash, b.hash))
    .filter(({ pr }) => taken.set(pr, (taken.get(pr) ?? 0) + 1).get(pr) <= mostOfOnePull)
    .slice(0, SAMPLE)
    .forEach(({ topic, reason, url, path, text }, at) => {
      console.log(
        `${at + 1}. ${topic}: ${reason}\n   ${url} ${path ?? ''}\n   ${excerpt(text, 300)}`,
      );
    });
}

function secondsFor(count, gaps) {
  const start = performance.now();
  for (let at = 0; at < count; at++) topicOfGap(taxonomy, gaps[at % gaps.length]);
  return (performance.now() - start) / 1000;
}

const audits = await auditCorpus();
const [gaps, unreviewed, ofBots] = ['gaps', 'unreviewed_findings', 'novel_findings'].map((list) =>
  audits.flatMap((audit) => audit[list].map((finding) => ({ ...finding, pr: audit.pr }))),
);
const references = new Set(labelled('match.jsonl').map(({ human }) => human));

console.log('Uncategorised under the starter');
const share = printUncategorised('gaps', gaps, `; target ${100 * MOST_UNCATEGORISED}% at most`);
printUncategorised('findings with no bot to compare', unreviewed);
printUncategorised("bots' own findings", ofBots);
printUncategorised('area.jsonl', labelled('area.jsonl'));
printUncategorised(
  'match.jsonl',
  [...references].map((text) => ({ text, path: null })),
);

const [small, large] = [secondsFor(SMALL_RUN, gaps), secondsFor(LARGE_RUN, gaps)];
console.log(
  `\nPlacing ${LARGE_RUN} gaps: ${large.toFixed(1)} s, ${(large / small).toFixed(1)} times as long as ${SMALL_RUN}; target about 10`,
);

printSample('gaps', gaps);
// A few huge reviews hold most of these.
printSample('findings with no bot to compare', unreviewed, 2);
printSample("bots' own findings", ofBots, 2);
process.exitCode = share <= MOST_UNCATEGORISED ? 0 : 1;
