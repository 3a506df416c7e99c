/** Stands for the files that are in no folder. */
export const ROOT_FOLDER = '/';

/** A file's top folder and the one under it, as `src/` and `src/cli/`. */
export function foldersOf(path: string): string[] {
  const [top, second] = path.split('/').slice(0, -1).filter(Boolean);
  if (top === undefined) return [ROOT_FOLDER];
  return second === undefined ? [`${top}/`] : [`${top}/`, `${top}/${second}/`];
}
