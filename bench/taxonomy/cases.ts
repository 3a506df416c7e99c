import { createHash } from 'node:crypto';
import { commentedCode } from '../../src/audit/rules/commented-code.js';
import { parseJsonLines } from '../../src/files/parse-json.js';
import { MEGABYTE, readText } from '../../src/files/read-text.js';
import type { TopicInput } from '../../src/taxonomy/comment-words.js';
import { PROCESS_TOPIC } from '../../src/taxonomy/taxonomy.js';

/** A comment with the id of the starter's topic that it belongs in, or `other`. */
export interface TopicCase extends TopicInput {
  repo: string;
  expect: string;
}

/** The comments of a `remarks.jsonl` that have a topic, or ask only for a step such as a rebase. */
export function readTopicCases(file: string): TopicCase[] {
  return parseJsonLines(readText(file, 100 * MEGABYTE), file).flatMap(({ value: row }) => {
    const expect = row.left_out === 'process' ? PROCESS_TOPIC : row.topic;
    if (!expect) return [];
    const { repo, text, path = null, line = 1, diff_hunk } = row;
    const code = diff_hunk ? commentedCode({ line: line ?? 1, diff_hunk }) : null;
    return [{ repo, expect, text, path, code }];
  });
}

/** A fifth of the repositories are set aside, by their names alone. Nothing is fitted on them. */
export function isSetAside({ repo }: TopicCase): boolean {
  return numberOf(repo, 0) % 5 === 0;
}

export function foldOf({ repo }: TopicCase, folds: number): number {
  return numberOf(repo, 8) % folds;
}

function numberOf(repo: string, from: number): number {
  const hash = createHash('sha256').update(repo.toLowerCase()).digest('hex');
  return Number.parseInt(hash.slice(from, from + 8), 16);
}
