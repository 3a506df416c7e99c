import { type Actor, type Post, type PullRecord, slugOf } from '../../model/pull-record.js';
import type { CustomAgent } from '../../workspace/config.js';
import type { AgentAdapter } from '../agents/adapter.js';
import { fullsend } from '../agents/fullsend/index.js';
import { type Entry, isWordless, opensThread } from '../entries.js';
import type { ClassifySettings } from '../settings.js';
import { type FullsendRole, fullsendRoles } from './fullsend-roles.js';
import { namesAccount } from './logins.js';
import { isNonReviewer, looksLikeMachine } from './machines.js';
import { agentByText, carriesMarker } from './markers.js';
import { adapterFor, type Roster, rosterOf } from './roster.js';

export type Speaker =
  | { role: 'person' | 'retro' | 'non-reviewer' | 'unknown-bot' }
  | { role: 'agent'; adapter: AgentAdapter; knownBy: 'login' | 'configuration' | 'text' };

/** All that is known of the accounts on one PR. */
interface Cast {
  settings: ClassifySettings;
  roster: Roster;
  roles: Map<string, FullsendRole>;
}

const NON_REVIEWER: Speaker = { role: 'non-reviewer' };

/** A function that tells who wrote each entry of this PR. */
export function speakersOf(
  record: PullRecord,
  settings: ClassifySettings,
): (entry: Entry) => Speaker {
  const cast = { settings, roster: rosterOf(settings), roles: fullsendRoles(record) };
  const known = new Map<Post, Speaker>();
  function speakerOf(post: Post): Speaker {
    const speaker = known.get(post) ?? identify(post, cast);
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
function identify(post: Post, cast: Cast): Speaker {
  const { settings, roster } = cast;
  const isListed = (logins: string[] = []): boolean =>
    logins.some((login) => namesAccount(login, post.author));
  const custom = mostSpecific(settings.customAgents.filter((agent) => declares(agent, post)));
  if (custom) return configuredSpeaker(custom, post.author, cast);
  if (isListed(settings.ignoreLogins)) return NON_REVIEWER;
  const byLogin = speakerByLogin(post.author, cast);
  if (byLogin) return byLogin;
  const adapter = agentByText(post, roster);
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

function configuredSpeaker(agent: CustomAgent, { login }: Actor, { roster, roles }: Cast): Speaker {
  if (agent.id === fullsend.id) {
    const role = roles.get(slugOf(login)) ?? (/retro/i.test(login) ? 'retro' : 'review');
    if (role !== 'review') return role === 'retro' ? { role } : NON_REVIEWER;
  }
  const knownBy = agent.marker ? 'configuration' : 'login';
  return { role: 'agent', adapter: adapterFor(agent, roster), knownBy };
}

/** A reviewer's login counts only for an app: a person may be called `claude`. */
function speakerByLogin(author: Actor, { roster, roles }: Cast): Speaker | undefined {
  if (!author.is_bot) return isNonReviewer(author) ? NON_REVIEWER : undefined;
  const slug = slugOf(author.login);
  const role = roles.get(slug);
  const adapter = roster.bySlug.get(slug) ?? (role === 'review' && roster.byId.get(fullsend.id));
  if (adapter) return { role: 'agent', adapter, knownBy: 'login' };
  if (role === 'retro') return { role };
  return role || isNonReviewer(author) ? NON_REVIEWER : undefined;
}
