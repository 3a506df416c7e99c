import { z } from 'zod';
import { parseJson } from '../files/parse-json.js';
import { MEGABYTE } from '../files/read-text.js';
import { typedObject, typedWord } from '../files/validate.js';
import { readVersioned } from '../files/versioned-file.js';
import { locateRepo } from '../model/repo-name.js';

export const CONFIG_VERSION = 1;

const name = z.string().trim().min(1, 'is empty');
const names = z.array(name);
const id = name.toLowerCase();

const repo = name
  .refine((text) => locateRepo(text) !== undefined, 'is not a repository; write it as owner/name')
  .overwrite((text) => locateRepo(text)?.repo ?? text);

const customAgent = typedObject({
  id: id.regex(/^[a-z\d][\w.-]*$/i, 'is not an id; use letters, digits and hyphens'),
  logins: names.optional().describe('The accounts that it posts from.'),
  marker: name.optional().describe('A string that its comments hold.'),
  givesVerdicts: z.boolean().optional().describe('Whether it approves and requests changes.'),
}).refine((agent) => agent.logins?.length || agent.marker, 'needs "logins", "marker" or both');

const llm = typedObject({
  provider: typedWord(['anthropic', 'openai', 'openai-compatible']).optional(),
  model: name.optional(),
  baseUrl: name.optional().describe("The provider's API, such as http://localhost:11434/v1."),
  maxCalls: z.int().positive().optional().describe('The most calls that one run may make.'),
  concurrency: z.int().min(1).max(64).optional().describe('The most calls in flight.'),
});

const watch = typedObject({
  command: z.array(z.string()).min(1).optional().describe('The agent and its arguments.'),
  allowUsers: names.optional().describe('People without write access who may ask for work.'),
  forks: z.boolean().optional().describe("Whether to run the agent on a fork's pull request."),
  timeout: z
    .union([name, z.number().positive()])
    .optional()
    .describe('How long the agent may run: seconds, or a duration such as "15m".'),
});

const change = z.preprocess(
  (value) => (typeof value === 'string' ? { date: value } : value),
  typedObject({
    date: z.iso.date('is not a date; write it like 2026-03-01'),
    agent: id.optional().describe('The bot that was changed. Default: all of them.'),
    note: name.optional().describe('What was changed.'),
  }),
);

export const configSchema = typedObject({
  $schema: z.string().optional(),
  version: z.literal(CONFIG_VERSION).default(CONFIG_VERSION).describe("This file's format."),
  repos: z.array(repo).default([]).describe('The repositories to gather, as owner/name.'),
  org: name.optional().describe('An organisation or user whose repositories to gather.'),
  include: names.default([]).describe("Globs: gather only these of the organisation's."),
  exclude: names.default([]).describe("Globs: leave out these of the organisation's."),
  agents: z.array(id).default([]).describe('The review bots to audit. Default: all of them.'),
  customAgents: z.array(customAgent).default([]).describe('In-house reviewers.'),
  ignoreLogins: names.default([]).describe('Accounts that are machines and do not review.'),
  humanLogins: names
    .default([])
    .describe('People whose logins or comments look like those of machines.'),
  judge: typedWord(['local', 'llm']).optional().describe('The judge. Default: local.'),
  llm: llm.optional().describe('Settings of the llm judge.'),
  costs: z
    .record(z.string(), z.number().nonnegative())
    .optional()
    .describe('What each bot costs a month, by its id, in any one currency.'),
  changes: z.array(change).optional().describe('Days on which a bot was changed.'),
  trackingLabel: name.default('agent/review').describe('The label of issues about known gaps.'),
  watch: watch.optional().describe('Settings of the watch command.'),
});

export type Config = z.output<typeof configSchema>;
export type CustomAgent = Config['customAgents'][number];

const CONFIG_FORMAT = {
  version: CONFIG_VERSION,
  maxBytes: MEGABYTE,
  parse: (text: string, file: string) => ({ file, value: parseJson(text, file) }),
  schema: configSchema,
};

export function readConfig(path: string): Config {
  return readVersioned(CONFIG_FORMAT, path).content;
}

export function defaultConfig(): Config {
  return configSchema.parse({});
}
