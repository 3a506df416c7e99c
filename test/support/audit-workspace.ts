import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditPulls } from '../../src/pipeline/audit/audit.js';
import { gather } from '../../src/pipeline/gather.js';
import { openPulls } from '../../src/pipeline/stored-pulls.js';
import { CUSTOM_AGENTS, partsOf } from './audit-cases.js';
import { contextAt } from './github/context.js';
import { byFileName, pullFile } from './pull-files.js';
import { scratchDir, writeFiles } from './scratch.js';

/** A workspace that has imported one PR of acme/shop for each list of posts, numbered from 1. */
export async function workspaceWith(pulls, config = {}) {
  const dir = scratchDir({ 'reviewgap.config.json': { customAgents: CUSTOM_AGENTS, ...config } });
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
      workspace.withKeys(async (...args) => {
        const results = [];
        for await (const result of auditPulls(...args, options)) results.push(result);
        return results;
      }, within),
  };
  await workspace.load(pulls);
  return workspace;
}

export const FIRST_AUDIT = 'audits/acme/shop/1.json';
export const FIRST_PULL = { repo: 'acme/shop', number: 1 };
export const statuses = (results) => results.map(({ status }) => status);
export const urlOf = ({ id }) => `https://github.com/acme/shop/pull/1#discussion_r${id}`;
