import { createRequire } from 'node:module';
import type { SyncOptions } from 'execa';

/** What a short-lived program prints, or undefined if it is missing, fails or times out. */
export function outputOf(
  program: string,
  args: string[],
  options: Pick<SyncOptions, 'cwd' | 'env' | 'extendEnv' | 'timeout'> = {},
): string | undefined {
  // Loaded here, because that takes a tenth of a second and most commands run no program.
  const { execaSync }: typeof import('execa') = createRequire(import.meta.url)('execa');
  const result = execaSync(program, args, { ...options, stdin: 'ignore', reject: false });
  return result.failed ? undefined : result.stdout;
}
