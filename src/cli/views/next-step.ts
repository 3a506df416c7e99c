import type { SharedFlags } from '../options.js';

/** The flags are named and not repeated, because each shell quotes their values in its own way. */
export function nextStep(
  command: string,
  { dir, apiUrl }: Pick<SharedFlags, 'dir' | 'apiUrl'>,
): string {
  const kept = [dir && '--dir', apiUrl && '--api-url'].filter(Boolean).join(' and ');
  return `Next${kept && `, with the same ${kept}`}: reviewgap ${command}`;
}
