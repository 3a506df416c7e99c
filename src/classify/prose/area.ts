import type { Area } from '../finding.js';

/** What a finding is about. */
export function areaOf(text: string, path: string | null): Area {
  if (/\b(secur|vulnerab|injection|xss|csrf|sanitiz|credential)/i.test(text)) return 'security';
  if (/\b(performance|inefficien|slow|overhead|expensive)/i.test(text)) return 'performance';
  if (path?.endsWith('.md')) return 'maintainability';
  const isUpkeep = /\b(nit|typo|renam|readab|maintainab|duplicat|unused|simplif|comment)/i;
  return isUpkeep.test(text) ? 'maintainability' : 'correctness';
}
