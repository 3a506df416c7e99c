import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { unique } from '../../util/collections.js';
import { allPages, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { readAnswer } from '../read-answer.js';
import {
  onPull,
  PULL_VARIABLES,
  pullVariables,
  readPullAnswer,
  repoPath,
  unlessMissing,
} from './requests.js';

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

const branch = z.object({
  protection: z
    .object({
      required_status_checks: z
        .object({
          enforcement_level: z.string().optional(),
          contexts: z.array(z.string()).default([]),
          checks: z.array(z.object({ context: z.string() })).default([]),
        })
        .nullish(),
    })
    .nullish(),
});

const mergeNode = z.object({
  baseRefName: z.string(),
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

export interface MergeState extends Omit<z.output<typeof mergeNode>, 'baseRef' | 'baseRefName'> {
  /** Names from the base branch's protection and rulesets, reported yet or not. */
  requiredChecks: string[];
  /** False if GitHub showed the branch's protection by neither route, so some may be missing. */
  seesProtection: boolean;
}

const QUERY = `query LiveMergeState(${PULL_VARIABLES}, $after: String) {
  ${onPull(`baseRefName mergeable mergeStateStatus reviewDecision
    baseRef {
      refUpdateRule { requiredStatusCheckContexts }
      rules(first: 100, after: $after) { ${PAGE_INFO} nodes { parameters {
        ... on RequiredStatusChecksParameters { requiredStatusChecks { context } }
      } } }
    }`)}
}`;

export async function readMergeState(github: GitHub, ref: PullRef): Promise<MergeState> {
  const ask = (after: string | null) => github.query(QUERY, { ...pullVariables(ref), after });
  const { baseRef, baseRefName, ...state } = readPullAnswer(mergeNode, await ask(null));
  const laterPage = z.object({ baseRef: z.object({ rules: pageOf(rule) }) });
  const allRules = baseRef?.rules
    ? await allPages(
        async (after) => readPullAnswer(laterPage, await ask(after)).baseRef.rules,
        baseRef.rules,
      )
    : [];
  const byRuleset = allRules.flatMap(({ parameters }) => parameters?.requiredStatusChecks ?? []);
  const ofEveryone = await requiredOfEveryone(github, ref.repo, baseRefName);
  const requiredChecks = unique([
    ...(baseRef?.refUpdateRule?.requiredStatusCheckContexts ?? []),
    ...(ofEveryone ?? []),
    ...byRuleset.map(({ context }) => context),
  ]);
  return {
    ...state,
    requiredChecks,
    seesProtection: Boolean(ofEveryone ?? baseRef?.refUpdateRule),
  };
}

/** `refUpdateRule` holds only the rules that bind the viewer, so for an admin it can be null. */
async function requiredOfEveryone(
  github: GitHub,
  repo: string,
  name: string,
): Promise<string[] | null> {
  const route = `GET ${repoPath(repo, 'branches', name)}`;
  const found = await unlessMissing(github.octokit.request(route));
  if (!found) return null;
  const required = readAnswer(branch, found.data).protection?.required_status_checks;
  if (!required || required.enforcement_level === 'off') return [];
  return [...required.contexts, ...required.checks.map(({ context }) => context)];
}
