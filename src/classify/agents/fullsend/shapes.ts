/** A status comment, which each fullsend agent posts when it starts and edits when it ends. */
interface Ping {
  /** Such as `review` or `retro`. Undefined where it names none, as in "Agent run interrupted". */
  agent: string | undefined;
  end: 'failed' | 'skipped' | undefined;
  commit: string | undefined;
}

const STICKY = /^\s*<!-- fullsend:review-agent -->/;
const PING = /^\s*<!-- fullsend:agent-status:[\w-]+ -->/;
const PING_LINE = /^🤖 (?:(?:Finished )?(review|retro|code|fix|triage|prioritize))?.*/imu;
const POINTER = /^\s*See the \[?review comment(?:\]\(\S*\)| above) for full details\./;

export const INLINE_HEADER =
  /^(?:_Line (\d+)_ · )?\*\*\[(critical|high|medium|low|info)\]\*\*[ \t]*(.*)/i;
const SKIP_NOTE = /^\s*(?:<!-- fullsend:review-skip(?: -->|-head:)|Review skipped\b)/;
const VERBOSE_HEADING = /^\s*## Review: \S{1,200}#\d/;

/** Only a marker on the first line counts: findings about fullsend itself quote it. */
export function isSticky(body: string): boolean {
  return STICKY.test(body);
}

/** The body of a formal review whose findings are in the sticky. */
export function isPointer(body: string): boolean {
  return POINTER.test(body);
}

export function isSkipNote(body: string): boolean {
  return SKIP_NOTE.test(body);
}

export function isFullsendReviewText(body: string): boolean {
  return [STICKY, POINTER, INLINE_HEADER, VERBOSE_HEADING, SKIP_NOTE].some((shape) =>
    shape.test(body),
  );
}

export function pingOf(body: string): Ping | undefined {
  if (!PING.test(body)) return undefined;
  const [line = '', agent] = PING_LINE.exec(body) ?? [];
  const hasFailed =
    /· \W{0,8}(?:Failure|Cancelled|Terminated)\b|\brun (?:interrupted|cancelled)/.test(line);
  const skipped = /· \W{0,8}Skipped\b/.test(line) ? 'skipped' : undefined;
  const commit = /^Commit: `([\da-f]{7,64})`/m.exec(body)?.[1];
  return { agent: agent?.toLowerCase(), end: hasFailed ? 'failed' : skipped, commit };
}

/** A retro has no marker or heading of its own: it is whatever else the retro app posts. */
export function isRetroSummary(body: string): boolean {
  return body.trim() !== '' && !PING.test(body);
}
