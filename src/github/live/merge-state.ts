import { z } from 'zod';
import type { PullRef } from '../../model/pull-ref.js';
import { allPages, PAGE_INFO, pageOf } from '../batched/lists.js';
import type { GitHub } from '../client.js';
import { optional } from '../optional-fields.js';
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
    .object({
      __typename: z.string(),
      requiredStatusChecks: z
        .array(z.object({ context: z.string(), integrationId: z.number().nullish() }))
        .default([]),
    })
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
          checks: z
            .array(z.object({ context: z.string(), app_id: z.number().nullish() }))
            .default([]),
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

export interface RequiredCheck {
  name: string;
  /** The id of the only app whose check of that name counts, if the rule names one. */
  app: number | null;
}

export interface MergeState extends Omit<z.output<typeof mergeNode>, 'baseRef' | 'baseRefName'> {
  /** From the base branch's protection and rulesets, reported yet or not. */
  requiredChecks: RequiredCheck[];
  /** A ruleset requires whole workflows, and does not name their jobs. */
  requiresWorkflows: boolean;
  /** False if GitHub showed the branch's protection by neither route, so some may be missing. */
  seesProtection: boolean;
}

const QUERY = `query LiveMergeState(${PULL_VARIABLES}, $after: String) {
  ${onPull(`baseRefName mergeable mergeStateStatus reviewDecision
    baseRef {
      refUpdateRule { requiredStatusCheckContexts }
      rules(first: 100, after: $after) { ${PAGE_INFO} nodes { parameters {
        __typename
        ... on RequiredStatusChecksParameters {
          requiredStatusChecks { context ${optional('integrationId')} }
        }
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
  const ofViewer = baseRef?.refUpdateRule?.requiredStatusCheckContexts ?? [];
  const all = [
    ...ofViewer.map((name) => requiredCheck(name)),
    ...(ofEveryone ?? []),
    ...byRuleset.map(({ context, integrationId }) => requiredCheck(context, integrationId)),
  ];
  // Protection lists a check both by its name alone and with its app.
  const bound = new Set(all.flatMap(({ name, app }) => (app === null ? [] : name)));
  const requiredChecks = all.filter(({ name, app }) => app !== null || !bound.has(name));
  return {
    ...state,
    requiredChecks,
    requiresWorkflows: allRules.some(
      ({ parameters }) => parameters?.__typename === 'WorkflowsParameters',
    ),
    seesProtection: Boolean(ofEveryone ?? baseRef?.refUpdateRule),
  };
}

/** `refUpdateRule` holds only the rules that bind the viewer, so for an admin it can be null. */
async function requiredOfEveryone(
  github: GitHub,
  repo: string,
  name: string,
): Promise<RequiredCheck[] | null> {
  const route = `GET ${repoPath(repo, 'branches', name)}`;
  const found = await unlessMissing(github.octokit.request(route));
  if (!found) return null;
  const required = readAnswer(branch, found.data).protection?.required_status_checks;
  if (!required || required.enforcement_level === 'off') return [];
  return [
    ...required.contexts.map((context) => requiredCheck(context)),
    ...required.checks.map(({ context, app_id }) => requiredCheck(context, app_id)),
  ];
}

/** GitHub writes "any app" as null or as -1. */
function requiredCheck(name: string, app?: number | null): RequiredCheck {
  return { name, app: app && app > 0 ? app : null };
}
