import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditPulls } from '../../src/pipeline/audit/audit.js';
import { currentAudits } from '../../src/pipeline/audit/current.js';
import { gather } from '../../src/pipeline/gather.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { CUSTOM_AGENTS, partsOf } from './audit-cases.js';
import { contextAt } from './github/context.js';
import { byFileName, pullFile } from './pull-files.js';
import { scratchDir, writeFiles } from './scratch.js';

/** A workspace that has imported one PR of acme/shop for each list of posts, numbered from 1. */
export async function workspaceWith(pulls, config = {}) {
  const dir = scratchDir({ 'reviewgap.config.json': { customAgents: CUSTOM_AGENTS, ...config } });
  const workspace = workspaceAt(dir);
  await workspace.load(pulls);
  return workspace;
}

export function workspaceAt(dir) {
  const context = (more) => contextAt(undefined, { dir, ...more });
  const workspace = {
    dir,
    context,
    read: (name) => readFileSync(join(dir, name), 'utf8'),
    write: (files) => writeFiles(dir, files),
    load(lists) {
      const files = lists.map((posts, index) => pullFile(partsOf(posts, { number: index + 1 })));
      return gather(context(), { from: scratchDir(byFileName(files)) });
    },
    async withKeys(work, within = context()) {
      const stored = await openPulls(within);
      try {
        return await work(within, stored, await stored.list());
      } finally {
        await stored.close();
      }
    },
    audit: (options, within) =>
      workspace.withKeys((...args) => collect(auditPulls(...args, options)), within),
    current: (options, within = context()) => collect(currentAudits(within, options)),
  };
  return workspace;
}

export async function collect(values) {
  const all = [];
  for await (const value of values) all.push(value);
  return all;
}

export const FIRST_AUDIT = 'audits/acme/shop/1.json';
export const FIRST_PULL = { repo: 'acme/shop', number: 1 };
export const statuses = (results) => results.map(({ status }) => status);
export const urlOf = ({ id }) => `https://github.com/acme/shop/pull/1#discussion_r${id}`;
