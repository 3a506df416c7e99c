import { type Actor, type Post, type PullRecord, slugOf } from '../../model/pull-record.js';
import { isFullsendReviewText, isSticky, pingOf } from '../agents/fullsend/shapes.js';
import { bodiesOf } from '../entries.js';
import { isNonReviewer, isSharedLogin } from './machines.js';

export type FullsendRole = 'review' | 'retro' | 'other';

const SHARED_APP_SET = 'fullsend-ai';
const APP_NAME = /^(.+)-(review|retro|coder|triage|prioritize|fullsend)$/;
const RETRO_SECTION = /^### (?:Proposals (?:filed|skipped)|Evidence notes)/m;

/**
 * The role of each fullsend app on a PR, by its slug. An organisation may name its apps as it
 * likes, so each is known by what it posts. Only an app counts: people paste fullsend's markers.
 */
export function fullsendRoles(record: PullRecord): Map<string, FullsendRole> {
  const posts = [...record.issue_comments, ...record.reviews, ...record.review_comments].filter(
    ({ author }) => mayBeFullsend(author),
  );
  const roles = new Map<string, FullsendRole>();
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

function roleShownBy(post: Post, slug: string): FullsendRole | undefined {
  const name = APP_NAME.exec(slug)?.[2];
  const ping = pingOf(post.body);
  if (ping) return roleNamed(name ?? ping.agent);
  const bodies = bodiesOf(post);
  if (name === undefined) return bodies.some(isSticky) ? 'review' : undefined;
  if (name === 'review') return bodies.some(isFullsendReviewText) ? 'review' : undefined;
  return name === 'retro' && RETRO_SECTION.test(post.body) ? 'retro' : undefined;
}

function roleNamed(name: string | undefined): FullsendRole {
  return name === 'review' || name === 'retro' ? name : 'other';
}
