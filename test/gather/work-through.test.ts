import { expect, test, vi } from 'vitest';
import { workThrough } from '../../src/gather/work-through.js';
import { GitHubError } from '../../src/github/github-error.js';

/** Each letter is an item: `d` meets an outage, `n` is not found, `x` breaks, `.` works. */
async function run(letters) {
  const errors = {
    d: new GitHubError('unavailable', 'Down'),
    n: new GitHubError('not-found', 'Gone'),
    x: new Error('Disk'),
  };
  const work = vi.fn(async (letter) => {
    if (errors[letter]) throw errors[letter];
  });
  const stop = await workThrough(
    { close() {} },
    { items: [...letters], concurrency: 1, work, failed() {} },
  );
  return [work.mock.calls.length, stop?.code];
}

test.each([
  ['ddd.ddd.', 8, undefined],
  ['nnnnnn..', 8, undefined],
  ['.dddd...', 5, 'unavailable'],
])('of %s it tries %i items', async (letters, tried, stop) => {
  expect(await run(letters)).toEqual([tried, stop]);
});

test("an error that is not GitHub's is thrown", async () => {
  await expect(run('.x.')).rejects.toThrow('Disk');
});
