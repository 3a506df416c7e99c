import type { Redirect, Redirection } from 'unbash';
import { expandText, type ShellVariables } from './expand.js';

/** The file descriptors that lead to `/dev/null`. */
export type Discarded = ReadonlySet<number>;

export const STDOUT = 1;
export const STDERR = 2;

/** Applies redirections in order, as the shell does. */
export function redirected(
  discarded: Discarded,
  redirects: readonly Redirection[],
  variables: ShellVariables,
): Discarded {
  const result = new Set(discarded);
  for (const redirect of redirects) {
    if (redirect.type !== 'Redirect' || !redirect.target) continue;
    const target = expandText(redirect.target, variables);
    const copies = redirect.operator === '>&' && /^\d+$/.test(target);
    const isNull = copies ? result.has(Number(target)) : target === '/dev/null';
    for (const descriptor of descriptorsOf(redirect, copies)) {
      if (isNull) result.add(descriptor);
      else result.delete(descriptor);
    }
  }
  return result;
}

function descriptorsOf({ operator, descriptor }: Redirect, copies: boolean): number[] {
  if (descriptor) return descriptor.type === 'FileDescriptor' ? [descriptor.value] : [];
  if (operator.startsWith('<')) return [];
  return operator.includes('&') && !copies ? [STDOUT, STDERR] : [STDOUT];
}
