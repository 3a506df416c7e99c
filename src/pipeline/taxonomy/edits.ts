import { existsSync } from 'node:fs';
import { saveEdited } from '../../files/edit-yaml.js';
import { withLock } from '../../files/lock.js';
import { validate } from '../../files/validate.js';
import { normalIssueRef } from '../../model/issue-ref.js';
import { repoKey } from '../../model/repo-name.js';
import {
  type TaxonomyText,
  type TopicEntry,
  withFixDate,
  withIssue,
  withTopic,
} from '../../taxonomy/edit-taxonomy.js';
import { fitsOf } from '../../taxonomy/fit.js';
import { parseTaxonomy, readTaxonomyText, starterPath } from '../../taxonomy/read-taxonomy.js';
import { clashesAmong, day, topicSchema } from '../../taxonomy/schema.js';
import type { Taxonomy, Topic } from '../../taxonomy/taxonomy.js';
import { messageOf, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { checkoutRepo } from '../../workspace/git-remote.js';
import { requireTopic, storedGaps } from './gaps.js';

export type NewTopic = { [Key in keyof TopicEntry]: TopicEntry[Key] | undefined };

export interface AddedTopic {
  file: string;
  revision: number;
  topic: string;
  /** The stored gaps that it now holds. None had a topic before. */
  gaps: number;
  /** Gaps that fit it too, and stay where they were. */
  kept_elsewhere: number;
}

export interface LinkedTopic {
  file: string;
  topic: string;
  issues: string[];
  fixed_on: string | null;
  changed: boolean;
}

export async function addTopic(context: Context, given: NewTopic): Promise<AddedTopic> {
  const issues = given.issues?.map((issue) => issueRef(context, issue));
  const topic = parseTopic({ ...given, issues });
  const keys = Object.keys(given) as (keyof Topic)[];
  const entries = keys.flatMap((key) => (given[key] ? [[key, topic[key]]] : []));
  const withNewTopic = (source: TaxonomyText): string => {
    const [clash] = clashesAmong([...parseTaxonomy(source.text, source.file).topics, topic]);
    if (clash) throw new UsageError(clash.message, { hint: 'Choose another name.' });
    return withTopic(source, Object.fromEntries(entries));
  };

  // Counted before the edit, so that a damaged audit changes nothing and the lock is held briefly.
  const source = currentText(context);
  const { gaps } = await storedGaps(context, parseTaxonomy(withNewTopic(source), source.file), {});
  const alone = [topic];
  const others = gaps.filter((gap) => gap.topic !== topic.id);
  const { taxonomy } = await editTaxonomy(context, withNewTopic);
  return {
    file: source.file,
    revision: taxonomy.revision,
    topic: topic.id,
    gaps: gaps.length - others.length,
    kept_elsewhere: others.filter((gap) => fitsOf(alone, gap).length > 0).length,
  };
}

export async function linkTopic(
  context: Context,
  name: string,
  { issue, fixedOn }: { issue?: string | undefined; fixedOn?: string | undefined },
): Promise<LinkedTopic> {
  if (issue === undefined && fixedOn === undefined) {
    throw new UsageError('There is nothing to link.', {
      hint: 'Give an issue, --fixed-on or both.',
    });
  }
  if (fixedOn !== undefined && !day.safeParse(fixedOn).success) {
    throw new UsageError(`--fixed-on "${fixedOn}" is not a date.`, {
      hint: 'Write it like 2026-03-01.',
    });
  }
  const ref = issue === undefined ? undefined : issueRef(context, issue);
  const { taxonomy, changed } = await editTaxonomy(context, ({ file, text: before }) => {
    let text = before;
    const topic = (): Topic => requireTopic(parseTaxonomy(text, file), name);
    if (ref && !topic().issues.map(repoKey).includes(repoKey(ref))) {
      text = withIssue({ file, text }, topic(), ref);
    }
    if (fixedOn && fixedOn !== topic().fixedOn)
      text = withFixDate({ file, text }, topic(), fixedOn);
    return text;
  });
  const linked = requireTopic(taxonomy, name);
  const file = context.workspace.paths.taxonomy;
  return { file, topic: linked.id, issues: linked.issues, fixed_on: linked.fixedOn, changed };
}

/**
 * Edits made at once all survive: one is saved only if the file is still as it read it, and is
 * otherwise made again. The parsing is outside the lock, which would lapse if that stalled.
 */
async function editTaxonomy(
  context: Context,
  edit: (source: TaxonomyText) => string,
): Promise<{ taxonomy: Taxonomy; changed: boolean }> {
  const source = currentText(context);
  const text = edit(source);
  const changed = text !== source.text;
  const isSaved = await withLock(source.file, () => {
    if (currentText(context).text !== source.text) return false;
    if (changed) saveEdited(source.file, text);
    return true;
  });
  if (!isSaved) return editTaxonomy(context, edit);
  return { taxonomy: parseTaxonomy(text, source.file), changed };
}

function currentText({ workspace }: Context): TaxonomyText {
  const file = workspace.paths.taxonomy;
  return { file, text: readTaxonomyText(existsSync(file) ? file : starterPath()) };
}

function parseTopic(given: NewTopic): Topic {
  try {
    return validate(topicSchema, given, 'Cannot add the topic');
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}

/** A bare number is enough where the workspace has one repository. */
function issueRef({ workspace, cwd }: Context, text: string): string {
  const { repos } = workspace.config;
  const only = (): string | undefined =>
    repos.length > 1 ? undefined : (repos[0] ?? checkoutRepo(cwd)?.repo);
  const ref = normalIssueRef(text) ?? normalIssueRef(text, only());
  if (ref) return ref;
  throw new UsageError(`"${text}" is not an issue.`, { hint: 'Give its URL, or owner/repo#123.' });
}
