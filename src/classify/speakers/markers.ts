import type { Post } from '../../model/pull-record.js';
import { ownText } from '../../text/markdown/prose.js';
import type { AgentAdapter } from '../agents/adapter.js';
import { parseBody, says } from '../agents/common/body.js';
import { AI_ASSISTED } from '../agents/general/index.js';
import { MAY_BE_SIGNED, SIGNATURE } from '../agents/general/signatures.js';
import { bodiesOf } from '../entries.js';
import type { Roster } from './roster.js';

/** Whether the post holds the string outside quotes and code, in any of its versions. */
export function carriesMarker(post: Post, marker: string): boolean {
  return bodiesOf(post).some((body) => body.includes(marker) && ownText(body).includes(marker));
}

/** The agent whose marker or signature the text bears, whatever account it came from. */
export function agentByText(post: Post, { markers }: Roster): AgentAdapter | undefined {
  const marked = markers.find(({ marker }) => carriesMarker(post, marker))?.adapter;
  return marked ?? (bodiesOf(post).some(isSigned) ? AI_ASSISTED : undefined);
}

function isSigned(body: string): boolean {
  return MAY_BE_SIGNED.test(body) && says(parseBody(ownText(body)), SIGNATURE) !== undefined;
}
