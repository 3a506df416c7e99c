import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { unique } from '../../util/collections.js';
import { allPages, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { onPull, PULL_VARIABLES, pullVariables, readPullAnswer } from './requests.js';

const rule = z.object({
  parameters: z
    .object({ requiredStatusChecks: z.array(z.object({ context: z.string() })).optional() })
    .nullable(),
});
const rules = z.object({ rules: pageOf(rule).nullable() });
const protection = z.object({
  refUpdateRule: z
    .object({ requiredStatusCheckContexts: z.array(z.string()).nullable() })
    .nullable(),
});

const mergeNode = z.object({
  mergeable: z.enum(['MERGEABLE', 'CONFLICTING', 'UNKNOWN']),
  mergeStateStatus: z.enum([
    'BEHIND',
    'BLOCKED',
    'CLEAN',
    'DIRTY',
    'DRAFT',
    'HAS_HOOKS',
    'UNKNOWN',
    'UNSTABLE',
  ]),
  reviewDecision: z.enum(['APPROVED', 'CHANGES_REQUESTED', 'REVIEW_REQUIRED']).nullable(),
  baseRef: rules.extend(protection.shape).nullable(),
});

export interface MergeState extends Omit<z.output<typeof mergeNode>, 'baseRef'> {
  /** Names from the base branch's protection and rulesets, reported yet or not. */
  requiredChecks: string[];
}

const QUERY = `query LiveMergeState(${PULL_VARIABLES}, $after: String) {
  ${onPull(`mergeable mergeStateStatus reviewDecision
    baseRef {
      refUpdateRule { requiredStatusCheckContexts }
      rules(first: 100, after: $after) { ${PAGE_INFO} nodes { parameters {
        ... on RequiredStatusChecksParameters { requiredStatusChecks { context } }
      } } }
    }`)}
}`;

export async function readMergeState(github: GitHub, ref: PullRef): Promise<MergeState> {
  const ask = (after: string | null) => github.query(QUERY, { ...pullVariables(ref), after });
  const { baseRef, ...state } = readPullAnswer(mergeNode, await ask(null));
  const laterPage = z.object({ baseRef: z.object({ rules: pageOf(rule) }) });
  const allRules = baseRef?.rules
    ? await allPages(
        async (after) => readPullAnswer(laterPage, await ask(after)).baseRef.rules,
        baseRef.rules,
      )
    : [];
  const byRuleset = allRules.flatMap(({ parameters }) => parameters?.requiredStatusChecks ?? []);
  const requiredChecks = unique([
    ...(baseRef?.refUpdateRule?.requiredStatusCheckContexts ?? []),
    ...byRuleset.map(({ context }) => context),
  ]);
  return { ...state, requiredChecks };
}
