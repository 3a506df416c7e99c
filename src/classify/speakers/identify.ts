import { type Actor, type Post, type PullRecord, slugOf } from '../../github/pull-record.js';
import type { CustomAgent } from '../../workspace/config.js';
import type { AgentAdapter } from '../agents/adapter.js';
import { fullsend } from '../agents/fullsend.js';
import { type Entry, isWordless, opensThread } from '../entries.js';
import type { ClassifySettings } from '../settings.js';
import { type FullsendRole, fullsendRoles } from './fullsend-roles.js';
import { namesAccount } from './logins.js';
import { isNonReviewer, looksLikeMachine } from './machines.js';
import { agentByText, carriesMarker } from './markers.js';
import { adapterFor, BUILT_IN_AGENTS } from './roster.js';

export type Speaker =
  | { role: 'person' | 'retro' | 'non-reviewer' | 'unknown-bot' }
  | { role: 'agent'; adapter: AgentAdapter; knownBy: 'login' | 'configuration' | 'text' };

const BY_LOGIN = new Map(
  BUILT_IN_AGENTS.flatMap((adapter) => adapter.logins.map((login) => [login, adapter] as const)),
);

const FULLSEND_SPEAKERS: Record<FullsendRole, Speaker> = {
  review: { role: 'agent', adapter: fullsend, knownBy: 'login' },
  retro: { role: 'retro' },
  other: { role: 'non-reviewer' },
};

/** A function that tells who wrote each entry of this PR. */
export function speakersOf(
  record: PullRecord,
  settings: ClassifySettings,
): (entry: Entry) => Speaker {
  const roles = fullsendRoles(record);
  const known = new Map<Post, Speaker>();
  function speakerOf(post: Post): Speaker {
    const speaker = known.get(post) ?? identify(post, settings, roles);
    known.set(post, speaker);
    return speaker;
  }
  return (entry) => {
    const own = speakerOf(entry.post);
    if (own.role !== 'person' && own.role !== 'unknown-bot') return own;
    const companions = postsWrittenWith(entry).map(speakerOf);
    const [first] = companions;
    return first && companions.every(({ role }) => role === 'agent') ? first : own;
  };
}

/** A tool may sign only a review's body, or only the inline comments that an empty one wraps. */
function postsWrittenWith({ post, review, inline, comments }: Entry): Post[] {
  if (!review) return [];
  if (inline) return opensThread(inline) ? [review] : [];
  return review.state === 'COMMENTED' && isWordless(post) ? comments : [];
}

/** The configuration comes first, then the login, then the text: bots quote one another. */
function identify(
  post: Post,
  settings: ClassifySettings,
  roles: Map<string, FullsendRole>,
): Speaker {
  const isListed = (logins: string[] = []): boolean =>
    logins.some((login) => namesAccount(login, post.author));
  const custom = mostSpecific(settings.customAgents.filter((agent) => declares(agent, post)));
  if (custom) return configuredSpeaker(custom, post.author, roles);
  if (isListed(settings.ignoreLogins)) return { role: 'non-reviewer' };
  const byLogin = speakerByLogin(post.author, roles);
  if (byLogin) return byLogin;
  const adapter = agentByText(post);
  if (adapter) return { role: 'agent', adapter, knownBy: 'text' };
  const isVouchedFor = !post.author.is_bot && isListed(settings.humanLogins);
  const isMachine = looksLikeMachine(post.author) && !isVouchedFor;
  return { role: isMachine ? 'unknown-bot' : 'person' };
}

function declares({ logins = [], marker }: CustomAgent, post: Post): boolean {
  const fitsLogin = logins.length === 0 || logins.some((login) => namesAccount(login, post.author));
  return fitsLogin && (marker === undefined || carriesMarker(post, marker));
}

function mostSpecific(agents: CustomAgent[]): CustomAgent | undefined {
  const rank = ({ logins, marker }: CustomAgent): number =>
    (logins?.length ? 2 : 0) + (marker ? 1 : 0);
  return agents.toSorted((a, b) => rank(b) - rank(a))[0];
}

function configuredSpeaker(
  agent: CustomAgent,
  { login }: Actor,
  roles: Map<string, FullsendRole>,
): Speaker {
  if (agent.id === fullsend.id) {
    const role = roles.get(slugOf(login)) ?? (/retro/i.test(login) ? 'retro' : 'review');
    if (role !== 'review') return FULLSEND_SPEAKERS[role];
  }
  const knownBy = agent.marker ? 'configuration' : 'login';
  return { role: 'agent', adapter: adapterFor(agent), knownBy };
}

function speakerByLogin(author: Actor, roles: Map<string, FullsendRole>): Speaker | undefined {
  if (isNonReviewer(author)) return { role: 'non-reviewer' };
  if (!author.is_bot) return undefined;
  const slug = slugOf(author.login);
  const adapter = BY_LOGIN.get(slug);
  if (adapter) return { role: 'agent', adapter, knownBy: 'login' };
  const role = roles.get(slug);
  return role && FULLSEND_SPEAKERS[role];
}
