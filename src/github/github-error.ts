import { ReviewgapError } from '../util/errors.js';

/**
 * - `unavailable`: a 5xx or a lost connection. A write may have taken effect all the same.
 * - `too-heavy`: a query timed out or met a resource limit, so a smaller one may pass.
 * - `held-back`: a rate limit refused a write, and has been waited out. Nothing was written.
 * - `rejected`: GitHub understood the request and will never accept it.
 */
type GitHubFault =
  | 'bad-token'
  | 'no-token'
  | 'not-found'
  | 'forbidden'
  | 'rate-limited'
  | 'held-back'
  | 'unavailable'
  | 'too-heavy'
  | 'rejected';

/** Any failure of a request. It never holds the request, and so never the token. */
export class GitHubError extends ReviewgapError {
  override readonly name = 'GitHubError';
  declare readonly code: GitHubFault;
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;

  constructor(
    code: GitHubFault,
    message: string,
    details: { hint?: string; status?: number } = {},
  ) {
    super(message, { code, ...details });
    this.status = details.status;
  }
}

export function isFault<Fault extends GitHubFault>(
  error: unknown,
  ...faults: Fault[]
): error is GitHubError & { code: Fault } {
  return error instanceof GitHubError && faults.some((fault) => fault === error.code);
}

/** GitHub cannot be read just now, so what is stored is the best there is. */
export function isOutOfReach(error: unknown): error is GitHubError {
  return isFault(error, 'unavailable', 'rate-limited', 'no-token', 'not-found', 'forbidden');
}
