import type { Command } from 'commander';

// Listed here for `--help`. A bare `reviewgap guard` skips the parser: see bin/reviewgap.cjs.
export function registerGuard(program: Command): void {
  program
    .command('guard')
    .description("stop a coding agent's unsafe GitHub writes (a PreToolUse hook; reads stdin)")
    .action(async () => (await import('../../guard/hook.js')).runGuardHook());
}
