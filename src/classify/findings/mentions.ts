import type { Finding, Severity } from '../../model/finding.js';
import { areaOf } from '../../text/english/area.js';
import type { Draft } from '../runs/draft.js';
import type { RunStatement } from '../runs/passages.js';
import type { Occurrence } from './same-finding.js';

export interface Mention extends Occurrence {
  run: Draft;
  /** The list that it stands in: one passage, or the inline comments of one run. */
  list: object;
}

/** A run's statements. Inline comments come first: their place is exact, and their link their own. */
export function mentionsIn(run: Draft, agent: string): Mention[] {
  const severities = threadSeverities(run);
  const inline = run.passages.filter(({ entry }) => entry.inline);
  const bodies = run.passages.filter(({ entry }) => !entry.inline);
  return [...inline, ...bodies].flatMap((passage) =>
    passage.statements.map((statement) => {
      const comment = statement.entry.inline;
      const hunk = comment?.diff_hunk;
      return {
        finding: findingOf(statement, run, agent, comment ? severities[comment.id] : undefined),
        statement,
        startLine: statement.startLine ?? (statement.line ? null : comment?.start_line) ?? null,
        anchor: hunk?.slice(hunk.lastIndexOf('\n') + 2).trim(),
        run,
        list: comment ? run : passage,
      };
    }),
  );
}

function threadSeverities({ passages }: Draft): Record<number, Severity> {
  const review = passages.find(({ entry }) => entry.channel === 'review')?.entry;
  return Object.assign({}, ...(review?.readings.map((one) => one.threadSeverities) ?? []));
}

function findingOf(statement: RunStatement, run: Draft, agent: string, listed?: Severity): Finding {
  const { id, text, severity, entry } = statement;
  const { post, inline } = entry;
  const path = statement.path ?? inline?.path ?? null;
  return {
    id,
    source_id: post.id,
    url: post.url,
    author: post.author.login,
    agent,
    text,
    path,
    line: statement.line ?? (path === inline?.path ? inline.line : null),
    commit: entry.commit ?? run.commit,
    severity: severity === 'unknown' ? (listed ?? severity) : severity,
    area: statement.area ?? areaOf(text, path),
    created_at: entry.channel === 'issue_comment' ? run.notBefore : post.created_at,
  };
}
