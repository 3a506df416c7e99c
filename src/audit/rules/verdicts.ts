import type { VerdictMismatch } from '../../model/audit.js';
import type { AgentRun } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import { blockingSentence } from '../../text/english/blocking-words.js';
import { excerpt } from '../../util/text.js';

const QUOTE_LENGTH = 300;

/** Whether a run gave a verdict that lets the PR merge. An unknown verdict is never guessed. */
export function letsMerge({ verdict, state }: AgentRun): boolean {
  const gaveOne = state !== 'failed' && state !== 'skipped';
  return gaveOne && (verdict === 'approve' || verdict === 'comment');
}

/** The runs whose own text blocks the merge while their verdict does not. */
export function languageMismatches(runs: AgentRun[]): VerdictMismatch[] {
  return mismatches(runs, ({ wording }) => blockingSentence(wording));
}

/** The runs that let a high or critical finding merge. */
export function severityMismatches(runs: AgentRun[], findings: AgentFinding[]): VerdictMismatch[] {
  const texts = new Map(findings.map(({ id, text }) => [id, text]));
  return mismatches(runs, (run) =>
    ['critical', 'high']
      .flatMap((level) => run.findings.filter(({ severity }) => severity === level))
      .map(({ id }) => texts.get(id))
      .find((text) => text !== undefined),
  );
}

function mismatches(
  runs: AgentRun[],
  quoteFrom: (run: AgentRun) => string | undefined,
): VerdictMismatch[] {
  return runs.filter(letsMerge).flatMap((run) => {
    const { agent, commit, verdict, url } = run;
    const quote = quoteFrom(run);
    if (quote === undefined || verdict === null) return [];
    return [{ agent, commit, verdict, url, quote: excerpt(quote, QUOTE_LENGTH) }];
  });
}
