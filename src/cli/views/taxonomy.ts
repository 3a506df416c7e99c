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
  { audits, uncategorised, candidates }: Proposal,
  hasDir: boolean,
): string[] {
  if (audits === 0) return [NO_AUDITS];
  if (uncategorised.gaps === 0) return ['Every gap has a topic.'];
  const found = `${counted(uncategorised.gaps, 'uncategorised gap')} on ${counted(uncategorised.prs, 'PR')}`;
  if (candidates.length === 0) {
    return [`${found}; no subject recurs.`, '`reviewgap taxonomy list uncategorised` shows them.'];
  }
  return [
    `${found}; ${counted(candidates.length, 'candidate topic')}. Nothing was changed.`,
    ...candidates.flatMap(candidateLines),
    '',
    `Give a topic a definition of your own when you add it${hasDir ? ', and the same --dir' : ''}.`,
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

function candidateLines({
  id,
  definition,
  keywords,
  gaps,
  prs,
  evidence,
}: TopicCandidate): string[] {
  // Keywords hold only letters, digits, underscores and spaces, so quotes make them safe in a shell.
  const flags = keywords.map((keyword) => `--keyword "${keyword}"`).join(' ');
  return [
    '',
    `${id}: ${counted(gaps, 'gap')} on ${counted(prs, 'PR')}`,
    ...evidence.flatMap(citationLines),
    `  reviewgap taxonomy add ${id} --definition "${definition}" ${flags}`,
  ];
}

function citationLines({ quote, url }: Citation): string[] {
  return [`  - ${quote}`, `    ${excerpt(url, 300)}`];
}
