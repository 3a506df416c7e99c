import { type Actor, slugOf } from '../../model/pull-record.js';

const COPILOT_REVIEWER = 'copilot-pull-request-reviewer';

/** Whether a configured login names this account. `name[bot]` and `app/name` name only an app. */
export function namesAccount(configured: string, { login, is_bot }: Actor): boolean {
  const name = configured.toLowerCase().replace(/^@/, '');
  const slug = slugOf(name.replace(/^app\//, ''));
  if (slug === 'copilot') return isCopilotReviewer({ login, is_bot });
  return slug === slugOf(login) && (is_bot || slug === name);
}

export function isSameAccount(a: Actor, b: Actor): boolean {
  return a.login.toLowerCase() === b.login.toLowerCase();
}

export function isCopilotReviewer({ login, is_bot }: Actor): boolean {
  return is_bot && slugOf(login) === COPILOT_REVIEWER;
}
