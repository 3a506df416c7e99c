import { z } from 'zod';
import { bot, botFindings, headToHead, repo, retro, verdicts } from './bots.js';
import { capped, count, period } from './common.js';
import { coverage, funnel, warning } from './coverage.js';
import {
  autonomy,
  category,
  categoryGroup,
  concentration,
  gaps,
  topic,
  uncategorised,
} from './gaps.js';
import { findingRow, rows } from './rows.js';
import { trend } from './trend.js';
import { verified } from './verified.js';

export const REPORT_SCHEMA = 1;

const judge = z.object({
  name: z.string(),
  model: z.string().nullable(),
  version: z.string(),
  custom: z.boolean().optional().describe("It is a program's own, with a built-in judge's name."),
  audits: count.describe('Those that it had a part in. One audit may have several judges.'),
  comments: count.optional().describe("How many of people's comments it labelled."),
  measured: z.array(z.object({ judgement: z.string(), result: z.string(), data: z.string() })),
  unmeasured: z.array(z.string()),
});

export const figuresSchema = z
  .object({
    schema: z.literal(REPORT_SCHEMA).describe("This file's format."),
    written_at: z.string(),
    scope: z.object({
      repos: z.array(z.string()),
      period,
      agents: z.array(z.string()).describe('The bots asked for by name. None means all.'),
      other_agents: z.array(z.string()).optional().describe('Bots that ran, and are left out.'),
      other_repos: count.optional().describe("The workspace's repositories that were not chosen."),
      sample_percent: z.number(),
    }),
    warnings: z.array(warning),
    verified: verified.optional(),
    funnel,
    coverage,
    gaps,
    bot_findings: botFindings.describe('Of all bots on all audited PRs.'),
    retro,
    verdicts,
    topics: z.array(topic).describe('Those with a gap, the one on most PRs first.'),
    uncategorised,
    diagnostic_categories: z.array(category),
    not_diagnosed: categoryGroup.optional().describe('Gaps whose category is only the default.'),
    trend,
    bots: z.array(bot),
    head_to_head: z.array(headToHead),
    repos: z.array(repo),
    autonomy,
    concentration: z
      .array(concentration)
      .optional()
      .describe('Figures of which one PR or one account makes a third.'),
    findings: capped(findingRow).describe("People's findings: gaps first, then by severity."),
    rows: rows.optional().describe('What the other counts are counts of.'),
    judges: z.array(judge),
    corrected: count.describe("Findings whose label a person's correction decided."),
    taxonomy: z.object({ revision: z.int(), digest: z.string(), topics: count }),
    tracking: z
      .object({
        label: z.string(),
        searched: z.array(z.string()),
        unlabelled: z
          .array(z.string())
          .optional()
          .describe('The searched repositories in which no issue has the label.'),
      })
      .nullable()
      .describe('Where tracking issues were looked for.'),
  })
  .meta({
    title: 'reviewgap report',
    description: 'The figures of one report. Later releases may add keys.',
  });

/** Every figure of a report. It is also the report's JSON. */
export type Figures = z.infer<typeof figuresSchema>;
export type JudgeFigures = z.infer<typeof judge>;
