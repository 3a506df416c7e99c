import { execFileSync } from 'node:child_process';

/** Tests run the built CLI, so a bare `vitest` must not meet a stale build. */
export function setup() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
