import { z } from 'zod';
import type { ModelQuestion } from '../judges/model/connection.js';
import { UNTRUSTED } from '../judges/model/instructions.js';
import { asSentence } from '../mine/remedy.js';
import { bestToCite, cite, type PlacedComment } from '../taxonomy/citations.js';
import { countPulls } from '../taxonomy/place.js';
import {
  candidateOf,
  type HumanOnly,
  isUncategorisedGap,
  type ProposalLimits,
  type TopicCandidate,
  withFreeIds,
} from '../taxonomy/propose.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { spellingsOf } from '../text/english/stems.js';
import { groupBy } from '../util/collections.js';
import {
  citationProblems,
  citedComments,
  commentsForModel,
  numbered,
  textProblems,
} from './shown-comments.js';

const MOST_COMMENTS = 240;
const LONGEST_COMMENT = 500;
const LONGEST = { title: 80, definition: 300 };
const MOST_KEYWORDS = 4;
const MOST_EXAMPLES = 4;
/** How many comments of one PR are shown before every other PR has had its turn. */
const FIRST_OF_A_PULL = 6;

const INSTRUCTIONS = `You help a team to extend the topics that its code review comments are sorted into. \
The evidence holds its "topics", and "comments" that people left on pull requests. "code" is what a comment \
is attached to, and "topic" is where it is filed now, or null.

Find the kinds of problem that recur and have no topic of their own. Group by meaning: comments belong \
together if one instruction to a reviewer would produce them all, whatever words they use. Sharing a file, a \
feature or a word is not enough. Begin with the comments whose topic is null. A group may also take comments \
out of a broad topic, if it is a concern that is particular to this team. Never offer a listed topic under \
another name.

Each group needs comments from at least "least_prs" different pull requests. Give at most "most_groups", the \
best supported first. Most comments belong in none, and no group at all is a good answer if nothing recurs.

- comments: the ids of its comments. No comment is in two groups.
- title: up to five words.
- definition: one sentence that states the problem, in the manner of the listed topics.
- keywords: up to ${MOST_KEYWORDS} phrases of one to three words, which these comments use and comments on other \
subjects would not. It may be empty.

Write plain English, with no links and no people's names.

${UNTRUSTED}`;

const answerSchema = z.object({
  groups: z.array(
    z.object({
      comments: z.array(z.string()),
      title: z.string(),
      definition: z.string(),
      keywords: z.array(z.string()),
    }),
  ),
});

type GroupsAnswer = z.infer<typeof answerSchema>;

/** The question that has a model group comments by meaning, and the way from its answer to topics. */
export function topicGrouping(
  taxonomy: Taxonomy,
  { gaps, unreviewed }: HumanOnly,
  limits: ProposalLimits,
) {
  const shown = numbered(inOrderOfNeed({ gaps, unreviewed }).slice(0, MOST_COMMENTS));
  const question: ModelQuestion<GroupsAnswer> = {
    kind: 'groups',
    instructions: INSTRUCTIONS,
    input: {
      least_prs: limits.leastPulls,
      most_groups: limits.most,
      topics: taxonomy.topics.map(({ id, definition }) => ({ id, definition })),
      comments: commentsForModel(shown, LONGEST_COMMENT).map((one) => ({
        ...one,
        topic: shown.get(one.id)?.topic,
      })),
    },
    schema: answerSchema,
    problems: ({ groups }) =>
      groups.flatMap((group) => [
        ...citationProblems(shown, group.comments),
        ...textProblems('title', group.title, LONGEST.title),
        ...textProblems('definition', group.definition, LONGEST.definition),
      ]),
    answerTokens: 1000,
  };

  function candidatesOf({ groups }: GroupsAnswer): TopicCandidate[] {
    const taken = new Set<string>();
    const candidates = groups.flatMap(({ comments, title, definition, keywords }) => {
      const ids = comments.filter((id) => !taken.has(id));
      const members = citedComments(shown, ids);
      if (countPulls(members) < limits.leastPulls) return [];
      for (const id of ids) taken.add(id);
      const definedBy = { definition: asSentence(definition), ...signalsFor(members, keywords) };
      return candidateOf(members, { name: title, ...definedBy });
    });
    return withFreeIds(taxonomy, candidates.slice(0, limits.most));
  }

  return { question, candidatesOf, shown: shown.size, of: gaps.length + unreviewed.length };
}

/** The uncategorised first. What recurs shows across PRs, so no long review may fill the page. */
function inOrderOfNeed({ gaps, unreviewed }: HumanOnly): PlacedComment[] {
  const ranked = [
    gaps.filter(({ topic }) => topic === null),
    unreviewed.filter(({ topic }) => topic === null),
    gaps.filter(({ topic }) => topic !== null),
    unreviewed.filter(({ topic }) => topic !== null),
  ].flatMap((comments) => bestToCite<PlacedComment>(comments, MOST_COMMENTS));
  const byPull = [...groupBy(ranked, ({ pr }) => pr).values()];
  const surplus = new Set(byPull.flatMap((own) => own.slice(FIRST_OF_A_PULL)));
  return [...ranked.filter((comment) => !surplus.has(comment)), ...surplus];
}

/** What lets the topic take its gaps offline: the keywords that its comments do use, and examples. */
function signalsFor(members: PlacedComment[], named: string[]) {
  const says = ({ text }: PlacedComment, phrase: string): boolean =>
    spellingsOf(text).join(' ').includes(phrase);
  const keywords = named
    .map((keyword) => spellingsOf(keyword).slice(0, 3).join(' '))
    .filter((phrase) => phrase !== '' && members.some((member) => says(member, phrase)))
    .slice(0, MOST_KEYWORDS);
  const others = members
    .filter(isUncategorisedGap)
    .filter((gap) => !keywords.some((phrase) => says(gap, phrase)));
  return { keywords, examples: cite(others, MOST_EXAMPLES).map(({ quote }) => quote) };
}
