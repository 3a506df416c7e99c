import { describe, expect, it } from 'vitest';
import { createLocalJudge } from '../../../src/judges/local/local-judge.js';

const FINDINGS = [
  { id: 'lock', text: 'The mutex is never released when `save` throws.', path: 'src/store.ts' },
  { id: 'page', text: 'The last page is never fetched.', path: 'src/pager.ts' },
  { id: 'docs', text: 'The README still shows the old flag.', path: 'README.md' },
];

async function read(retro, findings = FINDINGS) {
  const reading = await createLocalJudge().readRetro({
    pr: 'acme/shop#1',
    retros: [retro].flat(),
    findings,
  });
  return [reading.named_gaps.toSorted(), reading.claims_other_gap];
}

it('reads both misses of one sentence', async () => {
  const retro = 'The agent missed that the mutex is not released, and missed the old README flag.';
  expect(await read(retro)).toEqual([['docs', 'lock'], false]);
});

describe('a retro names a gap', () => {
  it.each([
    'The bot spotted the paging fault, but missed a lock leak which Dana pointed out.',
    'The agent flagged the last page and missed the unreleased mutex.',
    'The agent missed the unreleased mutex and caught the last page bug.',
    'A human reviewer caught that the mutex is not released. The agent had approved.',
    'The unreleased mutex was caught by a human, not by the review agent.',
    'The agent did not flag the mutex that stays held in store.ts.',
    'The agent rated the unreleased mutex too low.',
    'The reviewer pointed out that the mutex is never released. The agent missed this.',
    'One gap: the mutex is not released on errors. The last page bug was matched.',
    'The agent missed one finding.\n\n### Gaps\n\n- Mutex not released\n\n### Matched\n\n- Last page not fetched',
    '| Finding | Agent | Result |\n|---|---|---|\n| Mutex not released | no | **Gap** |\n| Last page | yes | Matched |',
    'No gaps in the paging logic, but the agent missed the mutex release.',
    'The agent missed the mutex release, which has no test.',
    'Human reviewers raised a mutex that is never released, which the review agent missed.',
  ])('in %j', async (retro) => {
    expect(await read(retro)).toEqual([['lock'], false]);
  });

  it('for each item of a list, and over several retros', async () => {
    expect(await read('It missed the mutex release and the stale README flag.')).toEqual([
      ['docs', 'lock'],
      false,
    ]);
    expect(await read(['It missed the mutex release.', 'It overlooked the last page.'])).toEqual([
      ['lock', 'page'],
      false,
    ]);
  });

  it('without describing it, when there is only one to mean', async () => {
    const retro = 'The agent missed an issue that the human reviewer caught.';
    expect(await read(retro, FINDINGS.slice(0, 1))).toEqual([['lock'], false]);
    expect(await read(retro)).toEqual([[], true]);
  });
});

it.each([
  'The review agent fully covered human review: zero human delta.',
  'No gaps. The agent matched the mutex and the last page findings.',
  'The agent did not miss anything.',
  'The agent missed nothing that people raised.',
  'No human findings were missed by the agent.',
  'The agent caught the unreleased mutex that human reviewers missed.',
  'The last page bug was missed by the human reviewer.',
  'A human caught the unreleased mutex, and the agent also flagged it.',
  'There was a 40 minute gap between runs, and a cache miss slowed the build.',
  'The code agent missed the mutex release at first.',
  'The human reviewer did not raise anything beyond the agent.',
  '### Gaps\n\n- None',
  '| Matched | Gaps |\n|---|---|\n| 3 | 0 |',
  'A smooth run.\n\n### Proposals filed\n\n- [Agent missed a mutex on another PR](https://a.test/1)',
  '> The agent missed the mutex.\n\nThat was a quotation.',
  '```\nthe agent missed the mutex\n```',
])('a retro names no gap in %j', async (retro) => {
  expect(await read(retro)).toEqual([[], false]);
});

it('a retro claims a gap that is none of the findings', async () => {
  const retro = 'The agent missed an SQL injection in the search endpoint.';
  expect(await read(retro)).toEqual([[], true]);
  expect(await read(retro, [])).toEqual([[], true]);
  expect(await read(`It missed the mutex release. ${retro}`)).toEqual([['lock'], true]);
});
