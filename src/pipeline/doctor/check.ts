import { messageOf, ReviewgapError } from '../../util/errors.js';

export interface CheckResult {
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  message: string;
  /** How to mend it. */
  hint?: string | undefined;
}

export interface DoctorCheck extends CheckResult {
  name: string;
}

/** Runs one check. Text is a pass, and an error is a failure with that error's next step. */
export async function check(
  name: string,
  probe: () => string | CheckResult | Promise<string | CheckResult>,
): Promise<DoctorCheck> {
  try {
    const result = await probe();
    return {
      name,
      ...(typeof result === 'string' ? { status: 'ok', message: result } : result),
    };
  } catch (error) {
    const hint = error instanceof ReviewgapError ? error.hint : undefined;
    return { name, status: 'failed', message: messageOf(error), hint };
  }
}

export function skipped(names: string[], message: string): DoctorCheck[] {
  return names.map((name) => ({ name, status: 'skipped', message }));
}
