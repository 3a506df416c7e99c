import type { z } from 'zod';
import { validate } from '../files/validate.js';
import { messageOf } from '../util/errors.js';
import { GitHubError } from './github-error.js';

/** Checks what GitHub sent. An unexpected shape fails the request and is never read as empty. */
export function readAnswer<T extends z.ZodType>(schema: T, value: unknown): z.output<T> {
  try {
    return validate(schema, value, "GitHub's answer is not as expected");
  } catch (error) {
    throw new GitHubError('rejected', messageOf(error));
  }
}
