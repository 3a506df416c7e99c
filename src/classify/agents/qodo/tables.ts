import { type Fold, foldBody, foldsOf } from '../../../text/markdown/folds.js';
import type { Element } from '../../../text/markdown/html.js';
import { outermost } from '../../../text/markdown/span.js';
import { withoutTags, wordsOf } from '../../../text/markdown/words.js';
import type { StatedFinding } from '../adapter.js';
import { type Body, parseBody } from '../common/body.js';
import { areaNamed, grade, titled, titleKey, WORD_SCALE } from '../common/labels.js';
import { addressedIf } from '../common/outcomes.js';
import { sections } from '../common/sections.js';
import { placeIn, proseIn } from './text.js';

/** The source of each cell of each row. Tables in folds are earlier runs or part of a finding. */
function rowsOf({ elements, source }: Body): string[][] {
  const outer = outermost(elements.filter(({ name }) => name === 'td' || name === 'details'));
  const rows = new Map<Element | undefined, string[]>();
  for (const { name, parent, innerStart, innerEnd } of outer) {
    if (name !== 'td') continue;
    const cells = rows.get(parent) ?? [];
    cells.push(source.slice(innerStart, innerEnd).trim());
    rows.set(parent, cells);
  }
  return [...rows.values()];
}

function foldsIn(cell: string): { fold: Fold; inner: string }[] {
  const markup = parseBody(cell);
  return outermost(foldsOf(markup)).map((fold) => ({ fold, inner: foldBody(markup, fold) }));
}

/** "PR Code Suggestions": a category that may span rows, a fold, and the impact. */
export function readSuggestions(body: Body): StatedFinding[] {
  let category = '';
  return rowsOf(body).flatMap((cells) => {
    if (cells.length > 2) category = cells[0] ?? '';
    return foldsIn(cells.at(-2) ?? '').map(({ fold, inner }) => {
      const title = fold.title.replace(/^✅\s*/, '');
      return {
        text: titled(title, proseIn(inner)),
        severity: grade(WORD_SCALE, wordsOf(cells.at(-1) ?? '')),
        ...areaNamed(category),
        ...placeIn(inner),
        ...titleKey(title),
        ...addressedIf(fold.summary.includes('<s>')),
      };
    });
  });
}

/** "PR Reviewer Guide": its security concerns and each of its focus areas. */
export function readGuide(body: Body): StatedFinding[] {
  return rowsOf(body).flatMap(([cell = '']) => {
    const [heading = ''] = cell.split('</strong>', 1);
    const rest = cell.slice(heading.length + '</strong>'.length);
    const words = wordsOf(heading);
    if (/^(?:recommended focus areas|key issues to review)/.test(words))
      return readFocusAreas(rest);
    const text = words === 'security concerns' ? proseIn(rest) : '';
    return /^(?:no\W*)?$/i.test(text) ? [] : [{ text, severity: 'unknown', area: 'security' }];
  });
}

/** An area is a linked title and prose. Both stand in the summary of a fold if there is code. */
function readFocusAreas(cell: string): StatedFinding[] {
  const lined = parseBody(cell.replace(/(?:<br>|(?<=<\/details>))(?=<details|<a href=)/g, '\n'));
  const areas = sections(lined, ({ text }) => /^(?:<details|<a href=|<strong>)/.test(text));
  return areas.map(({ first, rest }) => {
    const area = `${first}\n${rest}`.replace(/^<details>\s*<summary>/, '');
    const [heading = ''] = area.split(/\n|<br>/, 1);
    // No key: titles such as "Possible Issue" recur over different findings.
    const text = titled(withoutTags(heading), proseIn(area.slice(heading.length)));
    return { text, severity: 'unknown', ...placeIn(heading) };
  });
}

/** "PR Compliance Guide": the failed and doubtful checks that point at code. */
export function readCompliance(body: Body): StatedFinding[] {
  let status = '';
  return rowsOf(body).flatMap((cells) => {
    if (cells.length > 1) status = cells[0] ?? '';
    if (!/^(?:🔴|⚪)/u.test(status)) return [];
    return foldsIn(cells.at(-1) ?? '')
      .filter(({ inner }) => inner.includes('#diff-'))
      .map(({ fold, inner }) => ({
        text: titled(fold.title, proseIn(inner)),
        severity: 'unknown',
        ...placeIn(inner),
        ...titleKey(fold.title),
      }));
  });
}
