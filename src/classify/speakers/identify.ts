import { type Actor, type Post, type PullRecord, slugOf } from '../../model/pull-record.js';
import { ownText } from '../../text/markdown/prose.js';
import type { CustomAgent } from '../../workspace/config.js';
import type { AgentAdapter, AppRole, AppSuite } from '../agents/adapter.js';
import { parseBody, says } from '../agents/common/body.js';
import { MAY_BE_SIGNED, SIGNATURE } from '../agents/common/free-form-notes.js';
import { AI_ASSISTED, APP_SUITES } from '../agents/registry.js';
import { bodiesOf, type Entry, isWordless, opensThread } from '../entries.js';
import type { ClassifySettings } from '../settings.js';
import { isNonReviewer, looksLikeMachine, namesAccount } from './logins.js';
import { machineLogins } from './machine-accounts.js';
import { adapterFor, type Roster, rosterOf } from './roster.js';
import { isStackNotice } from './stack-tools.js';
import { isSignedReport } from './status-reports.js';
import { writingOn } from './writing.js';

export type Speaker =
  | { role: 'person' | 'non-reviewer' | 'unknown-bot' | 'machine-account' | 'stack-tool' }
  | { role: 'retro'; suite: AppSuite }
  | { role: 'agent'; adapter: AgentAdapter; knownBy: 'login' | 'configuration' | 'text' };

interface SuiteApp {
  suite: AppSuite;
  role: AppRole;
}

/** All that is known of the accounts on one PR. */
interface PullAccounts {
  settings: ClassifySettings;
  roster: Roster;
  machines: ReadonlySet<string>;
  /** By `slugOf` a login. */
  apps: Map<string, SuiteApp>;
}

const NON_REVIEWER: Speaker = { role: 'non-reviewer' };

/** A function that tells who wrote each entry of this PR. */
export function speakersOf(
  record: PullRecord,
  settings: ClassifySettings,
): (entry: Entry) => Speaker {
  const accounts = {
    settings,
    roster: rosterOf(settings),
    machines: settings.machines ?? machineLogins(writingOn(record)),
    apps: suiteAppsOn(record),
  };
  const known = new Map<Post, Speaker>();
  function speakerOf(post: Post): Speaker {
    const speaker = known.get(post) ?? identify(post, accounts);
    known.set(post, speaker);
    return speaker;
  }
  return (entry) => {
    const own = speakerOf(entry.post);
    if (!['person', 'unknown-bot', 'machine-account'].includes(own.role)) return own;
    const companions = postsWrittenWith(entry).map(speakerOf);
    const [first] = companions;
    return first && companions.every(({ role }) => role === 'agent') ? first : own;
  };
}

function suiteAppsOn(record: PullRecord): Map<string, SuiteApp> {
  return new Map(
    APP_SUITES.flatMap((suite) =>
      [...suite.rolesOn(record)].map(([slug, role]) => [slug, { suite, role }] as const),
    ),
  );
}

/** A tool may sign only a review's body, or only the inline comments that an empty one wraps. */
function postsWrittenWith({ post, review, inline, comments }: Entry): Post[] {
  if (!review) return [];
  if (inline) return opensThread(inline) ? [review] : [];
  return review.state === 'COMMENTED' && isWordless(post) ? comments : [];
}

/** The configuration comes first, then the login, then the text: bots quote one another. */
function identify(post: Post, accounts: PullAccounts): Speaker {
  const { settings, roster } = accounts;
  const isListed = (logins: string[] = []): boolean =>
    logins.some((login) => namesAccount(login, post.author));
  const custom = mostSpecific(settings.customAgents.filter((agent) => declares(agent, post)));
  if (custom) return configuredSpeaker(custom, post.author, accounts);
  if (isListed(settings.ignoreLogins)) return NON_REVIEWER;
  const byLogin = speakerByLogin(post.author, accounts);
  if (byLogin) return byLogin;
  const adapter = agentByText(post, roster);
  if (adapter) return { role: 'agent', adapter, knownBy: 'text' };
  if (isStackNotice(post.body)) return { role: 'stack-tool' };
  if (!post.author.is_bot && isListed(settings.humanLogins)) return { role: 'person' };
  if (accounts.machines.has(post.author.login.toLowerCase())) return { role: 'machine-account' };
  if (looksLikeMachine(post.author)) return { role: 'unknown-bot' };
  // A robot may post with the token of a person who also reviews.
  return isSignedReport(post.body) ? NON_REVIEWER : { role: 'person' };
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
  { roster, apps }: PullAccounts,
): Speaker {
  const suite = APP_SUITES.find((one) => one.agent === agent.id);
  if (suite) {
    const role = apps.get(slugOf(login))?.role ?? suite.roleByName(login);
    if (role !== 'review') return role === 'retro' ? { role, suite } : NON_REVIEWER;
  }
  const knownBy = agent.marker ? 'configuration' : 'login';
  return { role: 'agent', adapter: adapterFor(agent, roster), knownBy };
}

/** A reviewer's login counts only for an app: a person may be called `claude`. */
function speakerByLogin(author: Actor, { roster, apps }: PullAccounts): Speaker | undefined {
  if (!author.is_bot) return isNonReviewer(author) ? NON_REVIEWER : undefined;
  const slug = slugOf(author.login);
  const app = apps.get(slug);
  const adapter =
    roster.bySlug.get(slug) ?? (app?.role === 'review' && roster.byId.get(app.suite.agent));
  if (adapter) return { role: 'agent', adapter, knownBy: 'login' };
  if (app?.role === 'retro') return { role: 'retro', suite: app.suite };
  return app || isNonReviewer(author) ? NON_REVIEWER : undefined;
}

/** Whether the post holds the string outside quotes and code, in any of its versions. */
export function carriesMarker(post: Post, marker: string): boolean {
  return bodiesOf(post).some((body) => body.includes(marker) && ownText(body).includes(marker));
}

/** The agent whose marker or signature the text bears, whatever account it came from. */
function agentByText(post: Post, { markers }: Roster): AgentAdapter | undefined {
  const marked = markers.find(({ marker }) => carriesMarker(post, marker))?.adapter;
  return marked ?? (bodiesOf(post).some(isSigned) ? AI_ASSISTED : undefined);
}

function isSigned(body: string): boolean {
  return MAY_BE_SIGNED.test(body) && says(parseBody(ownText(body)), SIGNATURE) !== undefined;
}
