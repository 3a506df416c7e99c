import { openWorkspace } from '../../../src/workspace/workspace.js';
import { scratchDir } from '../scratch.js';

/**
 * A context in a fresh workspace that talks to `github`, or is offline without one. It has no
 * `PATH`, so no `gh` is found. What it reports is kept in `said`.
 */
export function contextAt(github, more = {}) {
  const { dir = scratchDir(), ...rest } = more;
  const said = [];
  const say = (text) => void said.push(text);
  return {
    workspace: openWorkspace(dir, dir),
    cwd: dir,
    env: { ...github?.env, PATH: '' },
    now: new Date('2026-03-20T12:00:00Z'),
    offline: !github,
    apiUrl: github?.url,
    reporter: {
      info: say,
      warn: say,
      progress: () => ({ advance() {}, status: say, finish() {} }),
    },
    said,
    ...rest,
  };
}
