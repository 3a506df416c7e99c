interface ErrorDetails {
  /** The next step, printed under the message. */
  hint?: string | undefined;
  /** A stable name for scripts, printed under `--json`. */
  code?: string;
  exitCode?: number;
  cause?: unknown;
}

/** A failure that a user can act on. Its message names the cause; it is shown without a stack. */
export class ReviewgapError extends Error {
  override readonly name: string = 'ReviewgapError';
  readonly hint: string | undefined;
  readonly code: string;
  readonly exitCode: number;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.hint = details.hint;
    this.code = details.code ?? 'failed';
    this.exitCode = details.exitCode ?? 1;
  }
}

/** A flag, argument or setting that makes no sense. */
export class UsageError extends ReviewgapError {
  override readonly name = 'UsageError';

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { code: 'usage', exitCode: 2, ...details });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ReviewgapError && error.code === code;
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** The message and the next step on one line, for a failure that is listed and not thrown. */
export function explain(error: unknown): string {
  const hint = error instanceof ReviewgapError ? error.hint : undefined;
  return hint ? `${messageOf(error)} ${hint}` : messageOf(error);
}
