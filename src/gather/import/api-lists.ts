import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { groupBy, unique } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import {
  badFile,
  exportAdvice,
  type ImportedPull,
  isBackup,
  isObject,
  isWholePage,
  type JsonObject,
  pullRefOf,
  readPull,
  withShortfall,
} from './forms.js';

// `gh api` saves one list a file: PRs, reviews, inline comments or conversation comments, of one PR
// or of a whole repository. Each object names its PR in an address, so file names do not matter.

const POST_KINDS = {
  reviews: 'reviews',
  review_comments: 'inline comments',
  issue_comments: 'conversation comments',
} as const;
type PostKind = keyof typeof POST_KINDS;

export interface ApiObject {
  kind: 'pull' | PostKind;
  ref: PullRef;
  object: JsonObject;
  file: string;
}

/** A PR to read, or a reason to leave a file out, which `read` then throws. */
export interface JoinedPull {
  file: string;
  refs: PullRef[];
  read(): ImportedPull;
}

/** Undefined for anything that is not a REST object of the four kinds. */
export function asApiObject(object: unknown, file: string): ApiObject | undefined {
  if (!isObject(object) || 'pull' in object || isBackup(object)) return undefined;
  const [kind, ref] = [kindOf(object), pullRefOf(object)];
  return kind && ref && { kind, ref, object, file };
}

/** `emptyFiles` counts the files that hold `[]`, which cannot say what they are a list of. */
export function joinApiLists(objects: ApiObject[], emptyFiles: number): JoinedPull[] {
  const byPull = [...groupBy(objects, ({ ref }) => repoKey(formatPullRef(ref))).values()];
  const byRepo = groupBy(objects, ({ ref }) => repoKey(ref.repo));
  const absentKinds = new Map(
    [...byRepo].map(([repo, all]) => {
      const absent = (Object.keys(POST_KINDS) as PostKind[]).filter((kind) =>
        all.every((each) => each.kind !== kind),
      );
      return [repo, absent.length > emptyFiles ? absent : []];
    }),
  );
  const unreviewed = new Set(byPull.filter(isClosedWithoutReviews));
  const pulls = byPull.flatMap((own) => {
    const pull = latestPull(own);
    if (!pull) return [];
    // Reviews are exported PR by PR, so each PR that has none should have left an empty file.
    const mayLackReviews = unreviewed.has(own) && unreviewed.size > emptyFiles;
    const absent = unique<PostKind>([
      ...(mayLackReviews ? ['reviews' as const] : []),
      ...(absentKinds.get(repoKey(pull.ref.repo)) ?? []),
    ]);
    return { file: pull.file, refs: [pull.ref], read: () => join(pull, own, absent) };
  });
  const strays = byPull.filter((own) => !latestPull(own)).flat();
  return [...pulls, ...strayFiles(strays, objects)];
}

function isClosedWithoutReviews(own: ApiObject[]): boolean {
  return latestPull(own)?.object.state === 'closed' && own.every(({ kind }) => kind !== 'reviews');
}

function kindOf(object: JsonObject): ApiObject['kind'] | undefined {
  if ('head' in object) return 'pull';
  if ('path' in object) return 'review_comments';
  if ('number' in object || !('body' in object && 'user' in object)) return undefined;
  return 'state' in object ? 'reviews' : 'issue_comments';
}

/** Of two copies with one time, that with more fields has the counts that a list of PRs lacks. */
function latestPull(own: ApiObject[]): ApiObject | undefined {
  const time = ({ object }: ApiObject): number => Date.parse(String(object.updated_at)) || 0;
  const fields = ({ object }: ApiObject): number => Object.keys(object).length;
  const copies = own.filter(({ kind }) => kind === 'pull');
  return copies.sort((a, b) => time(b) - time(a) || fields(b) - fields(a))[0];
}

function join(pull: ApiObject, own: ApiObject[], absent: PostKind[]): ImportedPull {
  const { object, file, ref } = pull;
  const counts = { review_comments: object.review_comments, issue_comments: object.comments };
  const lacking = absent.filter((kind) => kind === 'reviews' || counts[kind] !== 0);
  if (lacking.includes('review_comments')) {
    const backup = 'With github-backup, add --pull-comments and --pull-reviews.';
    throw badFile(
      `${file}: no file holds the inline comments of these PRs. ${backup} ${exportAdvice({ repo: ref.repo })}`,
    );
  }
  const list = (kind: PostKind) =>
    own.filter((each) => each.kind === kind).map((each) => each.object);
  const lists = Object.keys(POST_KINDS).map((kind) => [kind, list(kind as PostKind)]);
  const imported = readPull(
    { pull: object, ...Object.fromEntries(lists) },
    `${file}, #${ref.number}`,
  );
  // An inline comment is part of a review, so there must be one.
  const hasInline = imported.record.review_comments.some(({ review_id }) => review_id !== null);
  if (hasInline && list('reviews').length === 0 && !lacking.includes('reviews'))
    lacking.push('reviews');
  if (lacking.length === 0) return imported;
  const names = lacking.map((kind) => POST_KINDS[kind]).join(' or ');
  return withShortfall(
    imported,
    `No file holds their ${names}. ${exportAdvice({ repo: ref.repo })}`,
  );
}

/**
 * The files with comments on PRs that no file describes. A whole repository's comments are also on
 * issues and open PRs, so that shows a loss only if the list of PRs is absent or was cut at a page.
 */
function strayFiles(strays: ApiObject[], all: ApiObject[]): JoinedPull[] {
  const byFile = groupBy(all, ({ file }) => file);
  const isCut = [...byFile.values()].some((list) => list[0]?.kind === 'pull' && isWholePage(list));
  const hasLists = [...byFile.values()].some((list) => list[0]?.kind === 'pull' && list.length > 1);
  return [...groupBy(strays, ({ file }) => file)].flatMap(([file, own]) => {
    const onPulls = own.filter(({ object }) => !String(object.html_url).includes('/issues/'));
    const refs = [...new Map(onPulls.map(({ ref }) => [formatPullRef(ref), ref])).values()];
    const isAllStray = own.length === byFile.get(file)?.length;
    if (refs.length === 0 || (hasLists && !isCut && !isAllStray)) return [];
    const problem = `${file}: it has comments on ${counted(refs.length, 'PR')} that no file describes. ${exportAdvice(refs[0])}`;
    const read = (): never => {
      throw badFile(problem);
    };
    return [{ file, refs, read }];
  });
}
