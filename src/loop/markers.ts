// The loop keeps its state on GitHub, in a hidden last line of each comment that it posts. Those
// comments outlive releases, so these shapes may gain fields and must never lose or change one.

export const VERDICTS = [
  'fixed',
  'fixed-differently',
  'replied',
  'not-addressing',
  'declined',
  'needs-human',
] as const;
export type ReplyVerdict = (typeof VERDICTS)[number];

const WATCH_RESULTS = ['answer', 'question', 'commit', 'failed'] as const;
export type WatchResult = (typeof WATCH_RESULTS)[number];

export interface ReplyMarker {
  type: 'reply';
  item: string;
  verdict: ReplyVerdict;
  seen: string;
}

interface WatchMarker {
  type: 'watch';
  trigger: string;
  result: WatchResult;
}

export type Marker = ReplyMarker | WatchMarker | { type: 'review'; head: string };

const MARKER = /^<!-- reviewgap:([a-z]+)((?: [a-z]+=[\w.-]+)+) -->$/;

export function formatMarker({ type, ...fields }: Marker): string {
  const pairs = Object.entries(fields).map(([key, value]) => `${key}=${value}`);
  return `<!-- reviewgap:${type} ${pairs.join(' ')} -->`;
}

/** The marker on a body's last line. Anyone can type one, so ask who wrote it before believing it. */
export function markerOf(body: string): Marker | null {
  const text = body.trimEnd();
  const [, type, pairs = ''] = MARKER.exec(text.slice(text.lastIndexOf('\n') + 1)) ?? [];
  const fields = new Map(pairs.split(' ').map((pair) => pair.split('=') as [string, string]));
  const [item, seen, trigger, head] = ['item', 'seen', 'trigger', 'head'].map((key) =>
    fields.get(key),
  );
  const verdict = VERDICTS.find((known) => known === fields.get('verdict'));
  const result = WATCH_RESULTS.find((known) => known === fields.get('result'));
  if (type === 'reply' && item && verdict && seen) return { type, item, verdict, seen };
  if (type === 'watch' && trigger && result) return { type, trigger, result };
  return type === 'review' && head ? { type, head } : null;
}

/**
 * The `seen` of markers is a digest of this, so it stays apart from the classifier's cleaning,
 * which may improve from one release to the next.
 */
export function withoutHtmlComments(body: string): string {
  const text = body.replace(/\r\n?/g, '\n');
  let kept = '';
  let reached = 0;
  for (;;) {
    const start = text.indexOf('<!--', reached);
    const end = start < 0 ? -1 : text.indexOf('-->', start + 2);
    if (end < 0) return (kept + text.slice(reached)).trim();
    kept += text.slice(reached, start);
    reached = end + 3;
  }
}
