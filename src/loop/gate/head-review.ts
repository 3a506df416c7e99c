import { ADAPTERS } from '../../classify/agents/registry.js';
import { type Review, slugOf } from '../../model/pull-record.js';
import { fragmentOf } from '../../model/pull-ref.js';
import { isSameCommit } from '../commit-id.js';
import type { Discussion, Note } from '../discussion.js';

const COMMIT_ID = /\b[\da-f]{7,64}\b/g;

/**
 * Whether someone whose word counts has reviewed exactly the head. `headSince` is the earliest time
 * at which the head can have been seen: after a force push, GitHub may point older reviews at it.
 */
export async function isHeadReviewed(discussion: Discussion, headSince: number): Promise<boolean> {
  const { pull, notes } = discussion;
  for (const review of pull.reviews) {
    const note = notes.get(fragmentOf({ channel: 'review', source_id: review.id }));
    if (!note || !isOfHead(review, note, pull.head_sha, headSince)) continue;
    if (note.marker?.type === 'review' || (await isByReviewer(note, discussion))) return true;
  }
  return [...notes.values()].some((note) => isBotsVerdictOnHead(note, discussion));
}

function isOfHead(review: Review, { marker }: Note, head: string, headSince: number): boolean {
  if (review.state === 'DISMISSED' || review.commit !== head) return false;
  // A marker names its commit in the text, which no force push rewrites.
  if (marker?.type === 'review') return marker.head === head;
  return Date.parse(review.created_at) >= headSince;
}

async function isByReviewer(review: Note, discussion: Discussion): Promise<boolean> {
  const { pull, trust } = discussion;
  const { post, reading } = review;
  const opensThread = pull.threads.some(({ comments }) => comments[0].review_id === post.id);
  const wrapsReply =
    reading.review_state === 'COMMENTED' && post.body.trim() === '' && !opensThread;
  if (wrapsReply || post.author.login === pull.author.login) return false;
  if (reading.kind === null) return trust(post.author);
  // Anyone can paste a bot's signature, so an ordinary account needs write access as well.
  return isFinishedRun(review, discussion) && (post.author.is_bot || trust(post.author));
}

/**
 * Some bots submit no review when they find nothing. Codex only comments "Didn't find any major
 * issues. Reviewed commit: `a1a1a1a1a1`". That counts if it names the head, in the app's own words.
 */
function isBotsVerdictOnHead(note: Note, discussion: Discussion): boolean {
  const { post, reading } = note;
  const { head_sha, editors, author } = discussion.pull;
  const lastWriter = editors.get(post.url) ?? post.author;
  const appLogins = ADAPTERS.find(({ id }) => id === reading.agent)?.logins.map(slugOf) ?? [];
  const isOwnWords = [post.author, lastWriter].every(
    ({ login, is_bot }) => is_bot && appLogins.includes(slugOf(login)),
  );
  const namesHead = post.body.match(COMMIT_ID)?.some((id) => head_sha.startsWith(id)) ?? false;
  return (
    reading.channel === 'issue_comment' &&
    (reading.kind === 'clean' || reading.kind === 'findings') &&
    isOwnWords &&
    post.author.login !== author.login &&
    namesHead &&
    reading.commit !== null &&
    isSameCommit(reading.commit, head_sha) &&
    isFinishedRun(note, discussion)
  );
}

function isFinishedRun({ reading, post }: Note, { pull, classified }: Discussion): boolean {
  // What a hidden post says is left out of the feedback, so it cannot vouch for the head either.
  if (post.minimized !== null) return false;
  if (reading.kind !== 'findings' && reading.kind !== 'clean' && reading.kind !== 'summary')
    return false;
  return classified.runs.some(
    ({ agent, state, commit }) =>
      agent === reading.agent &&
      (state === 'findings' || state === 'clean') &&
      commit !== null &&
      isSameCommit(commit, pull.head_sha),
  );
}
