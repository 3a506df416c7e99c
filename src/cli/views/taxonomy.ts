import type { AddedTopic, LinkedTopic } from '../../pipeline/taxonomy/edits.js';
import type { GapList, Proposal, TopicList } from '../../pipeline/taxonomy/survey.js';
import type { Citation } from '../../taxonomy/citations.js';
import type { TopicCandidate } from '../../taxonomy/propose.js';
import { sum } from '../../util/collections.js';
import { counted, excerpt } from '../../util/text.js';

const NO_AUDITS =
  'No stored audit matches, so nothing is counted. `reviewgap report` makes audits.';

export function topicListView({
  file,
  revision,
  audits,
  topics,
  uncategorised,
}: TopicList): string[] {
  const rows = [
    ...topics.toSorted((a, b) => b.gaps - a.gaps || b.prs - a.prs),
    { id: 'uncategorised', title: '', issues: [], fixed_on: null, ...uncategorised },
  ];
  const width = Math.max(...rows.map(({ id }) => id.length));
  const line = (id: string, gaps: unknown, prs: unknown, about: string): string =>
    `${id.padEnd(width)}  ${`${gaps}`.padStart(5)}  ${`${prs}`.padStart(5)}  ${about}`.trimEnd();
  const total = counted(sum(rows.map(({ gaps }) => gaps)), 'gap');
  return [
    `${file ?? 'The starter taxonomy'}, revision ${revision}: ${counted(topics.length, 'topic')}.`,
    audits === 0
      ? NO_AUDITS
      : `${total} in ${counted(audits, 'audit')}, leaving out unclear findings.`,
    '',
    line('Topic', 'Gaps', 'PRs', 'Title'),
    ...rows.map(({ id, gaps, prs, title, ...links }) =>
      line(
        id,
        gaps,
        prs,
        [excerpt(title, 80), ...linksOf(links).map((link) => `(${link})`)].join(' '),
      ),
    ),
  ];
}

export function gapListView({ topic, audits, gaps }: GapList): string[] {
  const heading = topic
    ? [
        `${topic.id}: ${excerpt(topic.title, 80)}`,
        excerpt(topic.definition, 400),
        ...linksOf(topic),
      ]
    : ['Gaps that fit no topic'];
  return [
    ...heading,
    audits === 0 ? NO_AUDITS : `${counted(gaps.length, 'gap')} in ${counted(audits, 'audit')}.`,
    ...gaps.flatMap((gap) => ['', ...citationLines(gap), `    Why: ${excerpt(gap.reason, 200)}`]),
  ];
}

export function proposalView(
  { audits, uncategorised, candidates, model }: Proposal,
  hasDir: boolean,
): string[] {
  if (audits === 0) return [NO_AUDITS];
  const method =
    model === null
      ? ['This compared words. With a model, such as --judge claude, it groups by meaning.']
      : [];
  if (uncategorised.gaps + candidates.length === 0) return ['Every gap has a topic.'];
  const found = `${counted(uncategorised.gaps, 'uncategorised gap')} on ${counted(uncategorised.prs, 'PR')}`;
  if (candidates.length === 0) {
    return [
      `${found}; no subject recurs.`,
      '`reviewgap taxonomy list uncategorised` shows them.',
      ...method,
    ];
  }
  return [
    `${found}; ${counted(candidates.length, 'candidate topic')}. Nothing was changed.`,
    ...candidates.flatMap(candidateLines),
    '',
    `${model === null ? 'Give a topic a definition of your own' : `${model} wrote the definitions, so read each`} when you add it${hasDir ? ', and give the same --dir' : ''}.`,
    ...(candidates.some(({ now_in }) => now_in.length > 0)
      ? [
          'A new topic takes only uncategorised gaps. To let it compete for others, list it under "core" in the file.',
        ]
      : []),
    ...method,
  ];
}

export function addedView({ file, revision, topic, gaps, kept_elsewhere }: AddedTopic): string[] {
  const added = `Added ${topic} to ${file} (revision ${revision}). It takes ${counted(gaps, 'uncategorised gap')}.`;
  if (kept_elsewhere === 0) return [added];
  return [
    added,
    `It also fits ${counted(kept_elsewhere, 'gap')} that other topics keep. To let it compete for such gaps, list it under "core" in the file.`,
  ];
}

export function linkedView({ file, topic, changed, ...links }: LinkedTopic): string[] {
  return [
    `${topic}: ${linksOf(links).join(', ')}. ${changed ? `Saved in ${file}.` : 'Nothing changed.'}`,
  ];
}

function linksOf({ issues, fixed_on }: Pick<LinkedTopic, 'issues' | 'fixed_on'>): string[] {
  return [
    ...(issues.length > 0 ? [`tracked in ${issues.join(', ')}`] : []),
    ...(fixed_on ? [`fixed on ${fixed_on}`] : []),
  ];
}

function candidateLines(candidate: TopicCandidate): string[] {
  const { id, definition, keywords, examples, gaps, comments, prs, now_in, evidence } = candidate;
  const flags = [
    ...keywords.map((keyword) => ` --keyword ${shellText(keyword)}`),
    ...examples.map((example) => ` --example ${shellText(example)}`),
  ].join('');
  const held = now_in.length > 0 ? `; some are now in ${now_in.join(', ')}` : '';
  return [
    '',
    gaps === comments
      ? `${id}: ${counted(gaps, 'gap')} on ${counted(prs, 'PR')}`
      : `${id}: ${counted(comments, 'comment')} on ${counted(prs, 'PR')} (${counted(gaps, 'uncategorised gap')}${held})`,
    ...evidence.flatMap(citationLines),
    `  reviewgap taxonomy add ${id} --definition ${shellText(definition)}${flags}`,
  ];
}

/** In double quotes, with only characters that mean nothing there to sh, cmd or PowerShell. */
function shellText(text: string): string {
  return `"${text
    .replace(/[^\p{L}\p{M}\p{N}_ .,:;'()/-]+/gu, ' ')
    .replace(/ +/g, ' ')
    .replace(/ (?=[.,:;)])/g, '')
    .trim()}"`;
}

function citationLines({ quote, url }: Citation): string[] {
  return [`  - ${quote}`, `    ${excerpt(url, 300)}`];
}
