import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gatherSummary } from '../../src/cli/views/gather.js';
import { gather, mine, render } from '../../src/index.js';
import { bullet, findingsRun, REVIEWER, sticky } from '../support/fullsend.js';
import { at, byFileName, comment, pullFile } from '../support/pull-files.js';
import { buildTable } from '../support/robots.js';
import { scratchDir } from '../support/scratch.js';

const run = findingsRun(1, { Low: bullet('naming-convention', 'src/pager.ts:4', 'Rename it.') });
const REQUEST = 'Please add a test for the empty list.';

function filesOf(...numbers) {
  const files = numbers.map((number) =>
    pullFile({
      number,
      issue_comments: [
        comment(REVIEWER, sticky(run), { updated_at: at(90) }),
        comment('shop-qa', `${buildTable(number)}\n\n${REQUEST}`),
      ],
    }),
  );
  return scratchDir(byFileName(files));
}

it('leaves a robot out once enough PRs show it, until the configuration overrules that', async () => {
  const workspace = { dir: scratchDir(), offline: true };
  const report = () => mine({ ...workspace, since: '2026-01-01' });
  const warningsIn = ({ warnings }) => warnings.map(({ type, subject }) => `${type} ${subject}`);
  const quotesRobot = (figures) => JSON.stringify(figures).includes('overall');

  await gather({ ...workspace, from: filesOf(1, 2) });
  expect(quotesRobot(await report())).toBe(true);

  const result = await gather({ ...workspace, from: filesOf(3) });
  expect(gatherSummary(result, { from: 'prs' })).toContain('Left out as machines: shop-qa.');
  const figures = await report();
  expect(quotesRobot(figures)).toBe(false);
  expect(warningsIn(figures)).toEqual(['history-lost fullsend', 'machine-account shop-qa']);
  expect(render(figures, 'markdown')).toMatch(/lost its history on 3 PRs.*humanLogins/s);

  writeFileSync(join(workspace.dir, 'reviewgap.config.json'), '{"humanLogins": ["Shop-QA"]}');
  const overruled = await report();
  expect(quotesRobot(overruled)).toBe(true);
  expect(warningsIn(overruled)).toEqual(['history-lost fullsend']);
});
