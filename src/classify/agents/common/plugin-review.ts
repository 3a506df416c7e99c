import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import { parseMarkup } from '../../../text/markdown/parse.js';
import type { Reading } from '../adapter.js';
import { type Body, headedBy, says } from './body.js';
import { permalinkIn, withoutLinkLines } from './places.js';
import { atCommit, bare, ownFindings } from './readings.js';
import { listEntries } from './sections.js';

/** The code-review plugin's numbered list. Its permalinks give the places and the commit. */
export function readPluginReview(body: Body, clutter: Clutter): Reading | undefined {
  const count =
    headedBy(body, /^code review$/) && says(body, /^found (\d+) (?:\w+ )?issues?:$/)?.[1];
  if (!count) {
    return headedBy(body, /^no issues found\. checked for bugs/) ? bare('clean') : undefined;
  }
  const list = parseMarkup(body.source.replace(/^\*\*(\d{1,3}\.) /gm, '$1 **'));
  const findings = listEntries(list, /^\d{1,3}\. /).map((entry) => ({
    text: cleanText(withoutLinkLines(entry), clutter),
    severity: 'unknown' as const,
    ...permalinkIn(entry)?.place,
  }));
  // A list of another length is free prose under the plugin's heading.
  const reading = findings.length === Number(count) ? ownFindings(findings) : undefined;
  return atCommit(reading ?? bare('unparsed'), permalinkIn(body.source)?.commit);
}
