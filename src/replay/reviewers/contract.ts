import { existsSync } from 'node:fs';
import { z } from 'zod';
import { validate } from '../../files/validate.js';
import { jsonIn } from '../../util/json-in.js';
import type { ProgramEnding } from '../../util/run-supervised.js';
import {
  inRepository,
  type ReviewerFinding,
  type ReviewTask,
  readOutFile,
  requireSuccess,
  reviewerFinding,
  runFailure,
} from './reviewer.js';
import { isSarif, readSarif, withinDiff } from './sarif.js';

const findingsFile = z.object({
  pr: z.object({ pr_number: z.coerce.number(), head: z.string() }).optional(),
  findings: z.array(reviewerFinding),
});

/** What a user's own program found: ReviewBench's findings file, or SARIF there or on its output. */
export function readContractOutput(task: ReviewTask, ending: ProgramEnding): ReviewerFinding[] {
  const output = outputOf(task, ending);
  if (isSarif(output)) {
    const findings = inRepository(readSarif(output), task.repo);
    // Linters exit with 1 when they find something.
    if (ending.exitCode !== 1 || findings.length === 0) requireSuccess(ending);
    if (findings.length > 0 && findings.every(({ file }) => file?.startsWith('../'))) {
      throw runFailure('reported only on files outside the repository that it was given');
    }
    return withinDiff(findings, task.diff);
  }
  requireSuccess(ending);
  const { pr, findings } = validate(findingsFile, output, 'The findings file');
  if (pr && (pr.head !== task.head || pr.pr_number !== task.pull.number)) {
    throw runFailure('answered for another PR or commit than RB_PR_NUMBER and RB_HEAD');
  }
  return findings;
}

function outputOf(task: ReviewTask, ending: ProgramEnding): unknown {
  const printed = existsSync(task.outFile) ? undefined : jsonIn(ending.stdout);
  if (isSarif(printed)) return printed;
  try {
    return readOutFile(task);
  } catch (error) {
    // A crash explains a missing or half-written file.
    requireSuccess(ending);
    throw error;
  }
}
