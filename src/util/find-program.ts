import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';

/**
 * The full path of a program on the PATH, without running it. Only absolute folders are searched:
 * a relative one, or the present folder that Windows tries first, could be a stranger's checkout.
 */
export function findOnPath(
  name: string,
  env: Readonly<Record<string, string | undefined>>,
): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute);
  return folders
    .map((folder) => which.sync(join(folder, name), { nothrow: true }) ?? undefined)
    .find(Boolean);
}
