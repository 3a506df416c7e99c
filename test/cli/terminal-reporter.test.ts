import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { terminalReporter } from '../../src/cli/terminal-reporter.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A quarter of the work takes 15 seconds, and then a wait begins. */
function play(isTTY, env) {
  let written = '';
  const write = (text) => {
    written += text;
  };
  const reporter = terminalReporter({ isTTY, columns: 100, write }, env);
  const progress = reporter.progress('Fetching PRs', 100);
  progress.advance(24);
  vi.advanceTimersByTime(15_000);
  progress.advance();
  const countdown = reporter.progress('Waiting', 0);
  for (const text of ['Waiting 9s', 'Waiting 8s']) {
    countdown.status(text);
    vi.advanceTimersByTime(1000);
  }
  countdown.finish();
  reporter.warn('A \u001b[31mred\u001b[0m title');
  progress.finish();
  return written;
}

test('a terminal gets a bar with the time left, and a countdown in its place', () => {
  const written = play(true, {});
  expect(written).toContain('Fetching PRs █████░░░░░░░░░░░░░░░ 24 of 100  about 45s left');
  expect(written).toContain('Fetching PRs 25 of 100  Waiting 8s');
  expect(written).toContain('\u001b[2Kwarning: A [31mred[0m title\n');
  expect(written).not.toContain('\u001b[31m');
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  [false, {}],
  [true, { CI: 'true' }],
])('with isTTY %s and %o there are a few plain lines', (isTTY, env) => {
  expect(play(isTTY, env)).toBe(
    'Fetching PRs: 25 of 100  about 45s left\nWaiting 9s\nwarning: A [31mred[0m title\n',
  );
});
