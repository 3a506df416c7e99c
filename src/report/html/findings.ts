import type { ReportedFinding } from '../../mine/figures/common.js';
import type { Figures } from '../../mine/figures/figures.js';
import { SEVERITIES } from '../../model/finding.js';
import { unique } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import { botName, cite, placeOf } from '../content/citations.js';
import { SEVERITY_LABELS, STATUS_LABELS } from '../content/labels.js';
import { whole } from '../numbers.js';
import { aside, badge, joined, quote, type Tone } from '../rich-text.js';

const TONES: Partial<Record<ReportedFinding['status'], Tone>> = {
  missed: 'bad',
  'under-rated': 'bad',
  matched: 'good',
};

/** The table of people's findings and its filters. Null if there are no findings. */
export function layOutFindings(figures: Figures) {
  const { total, items } = figures.findings;
  if (total === 0) return null;
  const titles = new Map(figures.topics.map(({ id, title }) => [id, title]));
  const rows = items.map((finding) => {
    const { status, unclear, topic, diagnostic_category: category } = finding;
    const title = category === null ? null : (titles.get(topic ?? '') ?? 'Uncategorised');
    const missedBy = Object.entries(finding.by_agent)
      .filter(([, kind]) => kind !== 'matched')
      .map(([id]) => botName(figures, id));
    const facets = {
      Status: unclear ? [STATUS_LABELS[status], 'unclear'] : [STATUS_LABELS[status]],
      Topic: title === null ? [] : [title],
      Severity: [SEVERITY_LABELS[finding.severity]],
      'Missed by': missedBy,
      Repository: [finding.pr.slice(0, finding.pr.indexOf('#'))],
    };
    const place = placeOf(finding);
    return {
      facets,
      pr: finding.pr,
      text: [quote(finding.text || '(no text)')],
      place: place && [place],
      pull: joined([cite(figures, finding), aside(finding.title)], ' '),
      status: joined(
        [
          badge(STATUS_LABELS[status], TONES[status]),
          unclear && badge('unclear'),
          missedBy.length > 0 &&
            aside(`${status === 'matched' ? 'not ' : ''}by ${missedBy.join(', ')}`),
        ],
        ' ',
      ),
      topic: joined([title, category && aside(category)], ' '),
      severity: SEVERITY_LABELS[finding.severity],
    };
  });
  const filters = filtersOver(rows.map(({ facets }) => facets));
  return {
    cap: items.length < total && { shown: whole(items.length), total: whole(total) },
    filters,
    rows: rows.map(({ facets, ...cells }) => ({
      ...cells,
      keys: filters.flatMap(({ label, keys }) => facets[label].map((v) => keys.get(v))).join(' '),
    })),
  };
}

function filtersOver<Label extends string>(facets: Record<Label, string[]>[]) {
  const order = [...Object.values(STATUS_LABELS), ...SEVERITIES.map((id) => SEVERITY_LABELS[id])];
  return (Object.keys(facets[0] ?? {}) as Label[])
    .map((label, at) => {
      const values = unique(facets.flatMap((row) => row[label])).sort(
        (a, b) => order.indexOf(a) - order.indexOf(b) || compareText(a, b),
      );
      const options = values.map((value, index) => ({ value, key: `${at}-${index}` }));
      return { label, options, keys: new Map(options.map(({ value, key }) => [value, key])) };
    })
    .filter(({ options }) => options.length > 1);
}
