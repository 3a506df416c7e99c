// The library. Everything exported here is a promise to keep, so it stays small.

import type { AgentAdapter } from './classify/agents/adapter.js';
import type { GatherResult } from './gather/gather-result.js';
import type { Judge } from './judges/judge.js';
import { ownIdentity } from './judges/registry.js';
import type { Figures } from './mine/figures/figures.js';
import type { Audit } from './model/audit.js';
import { parsePullRef } from './model/pull-ref.js';
import { auditOne } from './pipeline/audit/audit.js';
import { checkOptions } from './pipeline/check-options.js';
import { gather as gatherInto } from './pipeline/gather.js';
import type { AuditTaskOptions, GatherTaskOptions, ReportOptions } from './pipeline/options.js';
import { mineReport } from './pipeline/report/report.js';
import { renderHtml, renderJson, renderMarkdown } from './report/render.js';
import { suggestName } from './util/closest-name.js';
import { UsageError } from './util/errors.js';
import { type Context, type ContextOptions, createContext } from './workspace/context.js';

export type { AgentPost, Reading } from './classify/agents/adapter.js';
export type { Finding } from './model/finding.js';
export type { Comparison, Evidence, RetroEvidence, RetroReading } from './model/judgement.js';
export { ReviewgapError } from './util/errors.js';
export type { Reporter } from './util/reporter.js';
export type { AgentAdapter, Audit, Figures, GatherResult, Judge };

export interface WorkspaceOptions extends ContextOptions {
  /** Readers for review bots of your own. Give the same ones to every call. */
  adapters?: readonly AgentAdapter[] | undefined;
}

export interface GatherOptions extends WorkspaceOptions, GatherTaskOptions {}
export interface AuditOptions extends WorkspaceOptions, Omit<AuditTaskOptions, 'existingOnly'> {}
export interface MineOptions extends WorkspaceOptions, ReportOptions {}

const RENDERERS = { markdown: renderMarkdown, html: renderHtml, json: renderJson };

/** Stores the pull requests that closed in a period. What it could not store is in `missing`. */
export async function gather(options: GatherOptions = {}): Promise<GatherResult> {
  return gatherInto(contextOf(options), options);
}

/** Audits one pull request, given as a URL or `owner/repo#N`, and writes its audit file. */
export async function audit(pr: string, options: AuditOptions = {}): Promise<Audit> {
  return (await auditOne(contextOf(options), parsePullRef(pr), withOwnJudge(options))).audit;
}

/**
 * The figures of a report, after gathering and auditing what they lack. Whatever could not be
 * gathered or audited is in their `warnings`.
 */
export async function mine(options: MineOptions = {}): Promise<Figures> {
  return (await mineReport(contextOf(options), withOwnJudge(options))).figures;
}

/** A report's text. It writes no file. */
export function render(figures: Figures, format: 'markdown' | 'html' | 'json'): string {
  if (Object.hasOwn(RENDERERS, format)) return RENDERERS[format](figures);
  const hint = suggestName(String(format), Object.keys(RENDERERS));
  throw new UsageError(`There is no report format "${format}".`, { hint });
}

/** Whatever a program calls its judge, it must not pass for a model, a person or the local one. */
function withOwnJudge<Given extends AuditTaskOptions>(options: Given): Given {
  const { judge } = options;
  if (typeof judge !== 'object' || !judge.identity) return options;
  const own: Judge = {
    identity: ownIdentity(judge.identity),
    get notes() {
      return judge.notes ?? [];
    },
    compare: (evidence) => judge.compare(evidence),
    readRetro: (evidence) => judge.readRetro(evidence),
  };
  return { ...options, judge: own };
}

function contextOf(options: WorkspaceOptions): Context {
  checkOptions(options);
  const context = createContext(options);
  const config = { ...context.workspace.config, adapters: options.adapters };
  return { ...context, workspace: { ...context.workspace, config } };
}
