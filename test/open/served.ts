import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { openReport } from '../../src/pipeline/open/open.js';
import { mineReport } from '../../src/pipeline/report/report.js';
import { botReview, person, tagJudge } from '../support/audit-cases.js';
import { workspaceWith } from '../support/audit-workspace.js';

/** A PR with a match, a gap, a doubtful match and a comment that is no finding. */
export function reviewed(more = '') {
  const comments = ['Leaky {leak}', 'Racy {race}', 'Odd word {typo?}', 'Neat'];
  return [
    botReview('alpha', [`Leaks {leak}${more}`, `Misspelt {typo}${more}`]),
    comments.map((text) => person(text + more)),
  ].flat();
}

/** Serves a workspace of these PRs, which a judge has labelled by the tags in their comments. */
export async function served(pulls = [reviewed()], options = {}) {
  const workspace = await workspaceWith(pulls);
  await workspace.audit({ judge: tagJudge({ name: 'llm', model: 'large' }) });
  const server = await openReport(workspace.context(), options);
  onTestFinished(server.close);
  const { url } = server;
  return {
    ...workspace,
    ...server,
    get: async (path) => (await fetch(url + path)).json(),
    post: (path, body) =>
      fetch(url + path, {
        method: 'POST',
        headers: { origin: new URL(url).origin },
        body: JSON.stringify(body),
      }),
    corrections: () =>
      existsSync(join(workspace.dir, 'corrections.yaml'))
        ? parse(workspace.read('corrections.yaml')).corrections
        : [],
    figures: async (more) => (await mineReport(workspace.context(), more)).figures,
  };
}
