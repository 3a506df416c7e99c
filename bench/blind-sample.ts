// Draws cases for a blind trial of the model judges' instructions. It prints only counts, so whoever
// tunes the instructions can run it without seeing a case.
//   npx tsx bench/blind-sample.ts CORPUS OUT
// OUT/scored is for the figures, and OUT/tuning, from other repositories and PRs, is for trying changes.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from '../src/files/write-text.js';
import { compareText } from '../src/util/text.js';

interface LabelledLine {
  id: string;
  group: string;
  repo?: string;
  expect?: boolean | null;
}

const SEED = 'blind-1';
const SIZES = { scored: { remarks: 300, matches: 150 }, tuning: { remarks: 150, matches: 75 } };

const [corpus, out] = process.argv.slice(2);
if (!corpus || !out) throw new Error('Name the corpus, and a folder to write to.');
const remarks = labelled(join(corpus, 'remarks', 'remarks.jsonl'));
const matches = labelled(join(corpus, 'labelled', 'match.jsonl'));

for (const [set, sizes] of Object.entries(SIZES)) {
  const isScored = set === 'scored';
  const ownRemarks = remarks.filter(({ repo = '' }) => isSetAside(repo) === isScored);
  // Two PRs in three are kept for the figures.
  const ownMatches = matches.filter(
    ({ group }) => numberOf(`${SEED} ${group}`) % 3 > 0 === isScored,
  );
  write(join(out, set, 'remarks'), draw(ownRemarks, sizes.remarks));
  write(join(out, set, 'matches'), draw(ownMatches, sizes.matches));
}

function labelled(path: string): LabelledLine[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line)).filter(({ expect }) => typeof expect === 'boolean');
}

function isSetAside(repo: string): boolean {
  return numberOf(repo.toLowerCase()) % 5 === 0;
}

function draw(cases: LabelledLine[], size: number): LabelledLine[] {
  const rank = ({ id }: LabelledLine): string => hashOf(`${SEED} ${id}`);
  return cases.toSorted((a, b) => compareText(rank(a), rank(b))).slice(0, size);
}

function write(name: string, cases: LabelledLine[]): void {
  writeText(`${name}.jsonl`, cases.map((one) => `${JSON.stringify(one)}\n`).join(''));
  console.log(
    `${name}.jsonl: ${cases.length} cases from ${new Set(cases.map(({ group }) => group)).size} PRs`,
  );
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function numberOf(text: string): number {
  return Number.parseInt(hashOf(text).slice(0, 8), 16);
}
