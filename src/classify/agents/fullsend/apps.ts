// fullsend's apps: which is which, and what those that do not review write.
import { type Actor, type Post, type PullRecord, slugOf } from '../../../model/pull-record.js';
import { parseMarkup } from '../../../text/markdown/parse.js';
import { bodiesOf } from '../../entries.js';
import { isNonReviewer, isSharedLogin } from '../../speakers/logins.js';
import type { AppRole, AppSuite } from '../adapter.js';
import { blocksOf } from '../common/blocks.js';
import { isFullsendReviewText, isRetroSummary, isSticky, pingOf } from './shapes.js';

const SHARED_APP_SET = 'fullsend-ai';
const APP_NAME = /^(.+)-(review|retro|coder|triage|prioritize|fullsend)$/;
const RETRO_SECTION = /^### (?:Proposals (?:filed|skipped)|Evidence notes)/m;
const FIX_REPORT = /^\s*### \W{0,4}Fix agent\b/;
const FIXED_LIST = /^\*\*Fixed \(\d+\):\*\*$/m;
const NEXT_SECTION = /^(?:\*\*|<details|#)/m;
const FIXED_ENTRY = /^\*\*(.{1,300}?)\*\* \(`([^`:]{1,400})(?::[\d-]+)?`\)(.*)/;

export const fullsendSuite: AppSuite = {
  agent: 'fullsend',
  rolesOn,
  roleByName: (login) => (/retro/i.test(login) ? 'retro' : 'review'),
  isReviewComment: isSticky,
  isRetroSummary,
  reportedFixes,
};

/**
 * The role of each fullsend app on a PR, by its slug. An organisation may name its apps as it
 * likes, so each is known by what it posts. Only an app counts: people paste fullsend's markers.
 */
function rolesOn(record: PullRecord): Map<string, AppRole> {
  const posts = [...record.issue_comments, ...record.reviews, ...record.review_comments].filter(
    ({ author }) => mayBeFullsend(author),
  );
  const roles = new Map<string, AppRole>();
  const appSets = new Set([SHARED_APP_SET]);
  for (const post of posts) {
    const slug = slugOf(post.author.login);
    const role = roleShownBy(post, slug);
    if (!role) continue;
    if (roles.get(slug) !== 'review') roles.set(slug, role);
    appSets.add(APP_NAME.exec(slug)?.[1] ?? slug);
  }
  const owner = record.repo.toLowerCase().split('/')[0];
  for (const slug of posts.map(({ author }) => slugOf(author.login))) {
    const [, appSet = '', name] = APP_NAME.exec(slug) ?? [];
    const isKnownSet = appSets.has(appSet) || (appSet === owner && name === 'retro');
    if (isKnownSet && !roles.has(slug)) roles.set(slug, roleNamed(name));
  }
  return roles;
}

function mayBeFullsend(author: Actor): boolean {
  return author.is_bot && !isSharedLogin(author.login) && !isNonReviewer(author);
}

function roleShownBy(post: Post, slug: string): AppRole | undefined {
  const name = APP_NAME.exec(slug)?.[2];
  const ping = pingOf(post.body);
  if (ping) return (name ?? ping.agent) ? roleNamed(name ?? ping.agent) : undefined;
  const bodies = bodiesOf(post);
  if (name === undefined) return bodies.some(isSticky) ? 'review' : undefined;
  if (name === 'review') return bodies.some(isFullsendReviewText) ? 'review' : undefined;
  return name === 'retro' && RETRO_SECTION.test(post.body) ? 'retro' : undefined;
}

function roleNamed(name: string | undefined): AppRole {
  return name === 'review' || name === 'retro' ? name : 'other';
}

/** Nothing for a comment that is no report of the fix agent. */
function reportedFixes(body: string): { path: string; text: string }[] {
  const list = FIX_REPORT.test(body) ? body.replaceAll('\r', '').split(FIXED_LIST)[1] : undefined;
  if (list === undefined) return [];
  return blocksOf(parseMarkup(list.slice(0, NEXT_SECTION.exec(list)?.index))).flatMap(
    ({ text }) => {
      const [, title, path, change] = FIXED_ENTRY.exec(text) ?? [];
      return path ? { path, text: `${title} ${change}` } : [];
    },
  );
}
