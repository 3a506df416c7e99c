// What a login alone tells.
import { type Actor, slugOf } from '../../model/pull-record.js';

const AUTOMATION = `azure-pipelines changeset-bot github-merge-queue imgbot kodiakhq linear mergify
  nx-cloud openshift-ci pre-commit-ci release-drafter restyled-io stale`;
const COVERAGE = 'codecov codspeed-hq';
const PREVIEWS = 'cloudflare-workers-and-pages mintlify netlify railway-app render vercel';
const AGREEMENTS = 'cla-bot google-cla linux-foundation-easycla';
const UPDATES = 'dependabot dependabot-preview depfu renovate renovate-fullsend';
const SCANNERS = `codacy-production codefactor-io codescene-delta-analysis deepsource-io gitguardian
  github-advanced-security hound lgtm-com snyk-io socket-security sonarcloud sonarqubecloud`;
const CODING_AGENTS = 'copilot-swe-agent gitauto-ai google-labs-jules';

const APPS = namesIn(AUTOMATION, COVERAGE, PREVIEWS, AGREEMENTS, UPDATES, SCANNERS, CODING_AGENTS);

/** Machines that GitHub types as `User`. */
const ORDINARY_ACCOUNTS = namesIn(
  'bors claassistant codecov-commenter codecov-io coveralls elasticmachine houndci-bot',
  'k8s-ci-robot openshift-ci-robot openshift-merge-robot pytorchmergebot',
);

// The word must stand apart: `talbot` and `abbot` are people.
const MACHINE_WORD = /[-_](?:bot|robot|automation)(?:[-_]?\d+)?$|^bot[-_]|[-_]bot[-_]|[-_]ci$/i;
const CAPITALISED_BOT = /[a-z\d]Bot$/;

const COPILOT_REVIEWER = 'copilot-pull-request-reviewer';

function namesIn(...lists: string[]): Set<string> {
  return new Set(lists.join(' ').split(/\s+/));
}

/** A machine that is known to do something other than review. Code scanners are among them. */
export function isNonReviewer({ login, is_bot }: Actor): boolean {
  return (is_bot ? APPS : ORDINARY_ACCOUNTS).has(slugOf(login));
}

export function looksLikeMachine({ login, is_bot }: Actor): boolean {
  return is_bot || MACHINE_WORD.test(login) || CAPITALISED_BOT.test(login);
}

/** Every workflow of a repository posts under this one login. */
export function isSharedLogin(login: string): boolean {
  return slugOf(login) === 'github-actions';
}

/** Whether a configured login names this account. `name[bot]` and `app/name` name only an app. */
export function namesAccount(configured: string, { login, is_bot }: Actor): boolean {
  const name = configured.toLowerCase().replace(/^@/, '');
  const slug = slugOf(name.replace(/^app\//, ''));
  if (slug === 'copilot') return isCopilotReviewer({ login, is_bot });
  return slug === slugOf(login) && (is_bot || slug === name);
}

export function isSameAccount(a: Actor, b: Actor): boolean {
  return a.login.toLowerCase() === b.login.toLowerCase();
}

export function isCopilotReviewer({ login, is_bot }: Actor): boolean {
  return is_bot && slugOf(login) === COPILOT_REVIEWER;
}
