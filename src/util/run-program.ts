import { type SpawnSyncOptions, spawnSync } from 'node:child_process';

/** What a short-lived program prints, trimmed, or undefined if it is missing, fails or times out. */
export function outputOf(
  program: string,
  args: string[],
  options: Pick<SpawnSyncOptions, 'cwd' | 'env' | 'timeout' | 'maxBuffer'> = {},
): string | undefined {
  const { status, stdout } = spawnSync(program, args, { ...options, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}
