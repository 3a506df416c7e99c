import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { z } from 'zod';
import { makeFolder } from '../files/write-text.js';
import type { PullRecord } from '../model/pull-record.js';
import { runSupervised } from '../util/run-supervised.js';
import type { Environment } from '../workspace/context.js';
import type { LaidFile } from './arms.js';
import type { Checkout } from './checkout.js';
import { summariseDiff } from './diff.js';
import { isolatedEnvironment } from './isolation.js';
import { casePreparer, type PreparedCase } from './prepare.js';
import { inRepository, type Reviewer, reviewerFinding } from './reviewers/reviewer.js';
import type { Revision } from './revision.js';

/** One review of one revision by one arm. */
export interface Run {
  pull: Pick<PullRecord, 'repo' | 'number' | 'url' | 'title' | 'body'>;
  revision: Revision;
  files: LaidFile[];
  /** From 1. */
  repeat: number;
}

export const runOutput = z.object({ findings: z.array(reviewerFinding), added_lines: z.int() });
export type RunOutput = z.output<typeof runOutput>;

export interface Runner {
  /** It throws if the run failed. */
  review(run: Run): Promise<RunOutput>;
  close(): void;
}

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

/** Works in the system's temporary folder, since agents also read the folders above their own. */
export function openRunner(
  checkout: Checkout,
  reviewer: Reviewer,
  { env, timeoutMs }: { env: Environment; timeoutMs: number },
): Runner {
  const [sharedFolder = '', runFolder = ''] = ['history', 'runs'].map((name) =>
    realpathSync(mkdtempSync(join(tmpdir(), `reviewgap-${name}-`))),
  );
  const prepareCase = casePreparer(checkout, sharedFolder, env);
  function removeFolders(): void {
    for (const folder of [sharedFolder, runFolder]) tidy(() => rmSync(folder, REMOVAL));
  }
  const stopWatching = onExit(removeFolders, { alwaysLast: true });

  async function reviewIn(folder: string, run: Run): Promise<RunOutput> {
    const { pull, revision, files } = run;
    const prepared = await prepareCase(folder, revision, files);
    const variables = {
      ...isolatedEnvironment(env, folder),
      ...writeContract(folder, prepared, pull, reviewer.name),
    };
    const patch = readFileSync(prepared.diffFile, 'utf8');
    const diff = summariseDiff(patch);
    const findings = await reviewer.review({
      ...{ ...prepared, pull, patch, diff },
      laidPaths: files.map(({ path }) => path),
      outFile: variables.RB_OUT,
      run: (args, more) =>
        runSupervised({
          command: [reviewer.program, ...args],
          cwd: prepared.repo,
          env: { ...variables, ...more?.env },
          input: more?.input,
          timeoutMs,
        }),
    });
    const output = {
      findings: inRepository(findings, prepared.repo),
      added_lines: diff.addedLines,
    };
    tidy(prepared.release);
    return output;
  }

  return {
    async review(run) {
      const folder = mkdtempSync(join(runFolder, 'run-'));
      try {
        return await reviewIn(folder, run);
      } finally {
        tidy(() => rmSync(folder, REMOVAL));
      }
    },
    close() {
      stopWatching();
      removeFolders();
    },
  };
}

function tidy(step: () => void): void {
  try {
    step();
  } catch {
    // A reviewer can leave files that may not be read or removed. That is no reason to lose its review.
  }
}

/** Writes the PR's file of ReviewBench's contract, and gives the contract's variables. */
function writeContract(folder: string, prepared: PreparedCase, pull: Run['pull'], agent: string) {
  const { base, head, diffFile } = prepared;
  const variables = {
    RB_NWO: pull.repo,
    RB_PR_NUMBER: String(pull.number),
    RB_BASE: base,
    RB_HEAD: head,
    RB_AGENT: agent,
    RB_DIFF: diffFile,
    RB_PR_JSON: join(dirname(diffFile), 'pr.json'),
    RB_OUT: join(folder, 'out', 'findings.json'),
    RB_ATTEMPT: '1',
  };
  const { title, body, number: pr_number, repo: nwo } = pull;
  const repo = pull.url.replace(/\/pull\/\d+$/, '');
  writeFileSync(
    variables.RB_PR_JSON,
    JSON.stringify({ repo, pr_number, base, head, nwo, title, body }),
  );
  makeFolder(dirname(variables.RB_OUT));
  return variables;
}
