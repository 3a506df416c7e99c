import { expect, it, vi } from 'vitest';
import * as phrases from '../../../src/text/english/phrases.js';

// The spies see every list that a module builds, whether it exports the list or not.
vi.mock('../../../src/text/english/phrases.js', { spy: true });
const modules = Object.values(import.meta.glob('../../../src/text/**/*.ts'));
for (const load of modules) await load();

const rows = [phrases.anyOf, phrases.anyWordOf, phrases.openingWith, phrases.anywhere].flatMap(
  (build) =>
    vi.mocked(build).mock.calls.flatMap(([list], index) => {
      const whole = vi.mocked(build).mock.results[index].value;
      return list.map((row) => ({ ...row, build, whole }));
    }),
);

it('finds the lists of phrases', () => {
  expect(rows.length).toBeGreaterThan(100);
});

it.each(rows)('$pattern', ({ build, whole, ...row }) => {
  expect(row.matches).not.toEqual([]);
  for (const text of row.matches) expect(text).toMatch(build([row]));
  for (const text of row.rejects ?? []) expect(text).not.toMatch(whole);
});
