import { unescape as unescapeUri } from 'node:querystring';
import { z } from 'zod';
import { validate } from '../../files/validate.js';
import { type DiffSummary, isInDiff } from '../diff.js';
import { type ReviewerFinding, runFailure } from './reviewer.js';

const text = z.string().optional();
const message = z.object({
  text,
  markdown: text,
  id: text,
  arguments: z.array(z.string()).optional(),
});
const artifact = z.object({ uri: text, uriBaseId: text, index: z.int().optional() });
const region = z.object({ startLine: z.int().optional(), endLine: z.int().optional() });
const location = z.object({ artifactLocation: artifact.optional(), region: region.optional() });

const rule = z.object({
  id: text,
  shortDescription: message.optional(),
  messageStrings: z.record(z.string(), message).optional(),
});

const result = z.object({
  ruleId: text,
  ruleIndex: z.int().optional(),
  kind: text,
  baselineState: text,
  message,
  locations: z.array(z.object({ physicalLocation: location.optional() })).nullish(),
  suppressions: z.array(z.object({ status: text })).nullish(),
});

const invocation = z.object({
  executionSuccessful: z.boolean().optional(),
  toolExecutionNotifications: z
    .array(z.object({ level: text, message: message.optional() }))
    .nullish(),
});

const run = z.object({
  tool: z.object({ driver: z.object({ rules: z.array(rule).nullish() }) }).optional(),
  invocations: z.array(invocation).nullish(),
  originalUriBaseIds: z.record(z.string(), artifact).optional(),
  artifacts: z.array(z.object({ location: artifact.optional() })).nullish(),
  // The standard leaves the list out only where the tool failed to run.
  results: z.array(result),
});
const sarifLog = z.object({ runs: z.array(run).min(1, 'is empty') });

type SarifRun = z.output<typeof run>;
type SarifResult = z.output<typeof result>;

const NO_PROBLEM = ['pass', 'notApplicable', 'informational'];
const NOT_SUPPRESSED = ['rejected', 'underReview'];
const DEEPEST_BASE = 10;

export function isSarif(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'runs' in value;
}

/** The results of a SARIF 2.1.0 log. A path is absolute where the log makes it so. */
export function readSarif(value: unknown): ReviewerFinding[] {
  return validate(sarifLog, value, "The reviewer's SARIF").runs.flatMap((each) => {
    for (const call of each.invocations ?? []) requireWhole(call);
    return each.results.filter(isProblem).map((problem) => findingOf(each, problem));
  });
}

/** A linter reads the whole tree, but only what it says of the PR's own lines would be posted. */
export function withinDiff(findings: ReviewerFinding[], diff: DiffSummary): ReviewerFinding[] {
  return findings.filter(({ file, start_line: first, end_line: last }) => {
    const lines = first === null ? null : { first, last: last ?? first };
    return file === null || isInDiff(diff, file, lines);
  });
}

/** By the standard, a notification of an error means that the results are wrong or incomplete. */
function requireWhole(call: z.output<typeof invocation>): void {
  const error = call.toolExecutionNotifications?.find(({ level }) => level === 'error');
  if (error || call.executionSuccessful === false) {
    throw runFailure('says in its SARIF that it failed', error?.message?.text);
  }
}

function isProblem({ kind = 'fail', baselineState, suppressions }: SarifResult): boolean {
  const isSuppressed = suppressions?.some(({ status = '' }) => !NOT_SUPPRESSED.includes(status));
  return !NO_PROBLEM.includes(kind) && baselineState !== 'absent' && !isSuppressed;
}

function findingOf(from: SarifRun, problem: SarifResult): ReviewerFinding {
  const { artifactLocation, region: lines } = problem.locations?.[0]?.physicalLocation ?? {};
  const listed = from.artifacts?.[artifactLocation?.index ?? -1]?.location;
  const file = artifactLocation?.uri === undefined ? listed : artifactLocation;
  return {
    file: file?.uri === undefined ? null : pathOf(from, file),
    start_line: lines?.startLine ?? null,
    end_line: lines?.endLine ?? lines?.startLine ?? null,
    message: messageOf(from, problem),
  };
}

function messageOf(from: SarifRun, { ruleId, ruleIndex, message: said }: SarifResult): string {
  const rules = from.tool?.driver.rules ?? [];
  const broken = rules[ruleIndex ?? -1] ?? rules.find(({ id }) => id === ruleId);
  const template = said.text ?? said.markdown ?? broken?.messageStrings?.[said.id ?? '']?.text;
  const filled = template?.replace(/\{(\d+)\}/g, (slot, at) => said.arguments?.[at] ?? slot);
  return filled || broken?.shortDescription?.text || ruleId || 'A result with no message.';
}

function pathOf(from: SarifRun, file: z.output<typeof artifact>): string {
  let { uri = '', uriBaseId } = file;
  for (let depth = 0; uriBaseId && !/^(?:file:|\/)/.test(uri) && depth < DEEPEST_BASE; depth += 1) {
    const base = from.originalUriBaseIds?.[uriBaseId];
    uri = `${base?.uri?.replace(/[^/]$/, '$&/') ?? ''}${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  // On Windows, `file:///C:/a` is the path `C:/a`.
  return unescapeUri(uri.replace(/^file:(?:\/\/[^/]*)?(?:\/(?=[a-z]:))?/i, ''));
}
