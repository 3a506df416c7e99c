import { hash } from 'node:crypto';

/** SHA-256 of a value's JSON, in hex. Key order counts, so build the value in a fixed order. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value));
}
