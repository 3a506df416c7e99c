import type { Severity } from '../finding.js';
import { ownWords } from './own-words.js';

/** How severe the writer says a finding is: `unknown` unless they say. */
export function severityOf(text: string): Severity {
  const words = ownWords(text);
  if (/^\W{0,8}(critical|p0)\b/i.test(words)) return 'critical';
  if (/^\W{0,8}(blocker|blocking|high|p1)\b/i.test(words)) return 'high';
  if (/\b(nit|nitpick|non-blocking)\b/i.test(words)) return 'low';
  return 'unknown';
}
