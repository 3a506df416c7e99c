import { foldName, suggestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import type { Config } from '../../workspace/config.js';
import type { Environment } from '../../workspace/context.js';
import type { CallLimits } from '../model/connection.js';

type FileSettings = NonNullable<Config['llm']>;
type Provider = NonNullable<FileSettings['provider']>;

export interface LlmSettings extends CallLimits {
  provider: Provider;
  model: string;
  baseUrl: string;
  apiKey: string | undefined;
}

const PROVIDERS: Provider[] = ['anthropic', 'openai', 'openai-compatible'];
const VENDORS = {
  anthropic: { prefix: 'ANTHROPIC', url: 'https://api.anthropic.com/v1', model: 'claude-sonnet-5' },
  openai: { prefix: 'OPENAI', url: 'https://api.openai.com/v1', model: 'gpt-6.1-terra' },
};
const OWN_KEY = 'REVIEWGAP_LLM_API_KEY';
const DEFAULT_MAX_CALLS = 500;
const DEFAULT_CONCURRENCY = 4;

/** Flags beat the environment, which beats the file. */
export function llmSettings(
  flags: Pick<FileSettings, 'model' | 'maxCalls'>,
  env: Environment,
  file: FileSettings = {},
): LlmSettings {
  const named = flags.model || env.REVIEWGAP_LLM_MODEL || file.model;
  const provider = providerOf(env, file, named);
  const vendor = provider === 'openai-compatible' ? undefined : VENDORS[provider];
  const vendorUrl = vendor && env[`${vendor.prefix}_BASE_URL`];
  const baseUrl = env.REVIEWGAP_LLM_BASE_URL || vendorUrl || file.baseUrl || vendor?.url;
  const model = named ?? vendor?.model;
  if (!baseUrl || !model) {
    throw new UsageError(`The llm judge needs ${baseUrl ? 'a model' : "the server's URL"}.`, {
      hint: 'In the configuration: "llm": {"baseUrl": "http://localhost:11434/v1", "model": "NAME"}.',
    });
  }
  const url = parseBaseUrl(baseUrl);
  const isOwnHost = baseUrl === vendorUrl || url.origin === new URL(vendor?.url ?? url).origin;
  const apiKey = keyOf(env, vendor?.prefix, url, isOwnHost);
  const root = url.href.replace(/\/+$/, '');
  // Claude Code's ANTHROPIC_BASE_URL stops before the version.
  const lacksVersion = provider === 'anthropic' && !root.endsWith('/v1');
  const isBare = lacksVersion && (baseUrl === vendorUrl || url.pathname === '/');
  const limits = callLimits(flags, file);
  return { provider, model, baseUrl: isBare ? `${root}/v1` : root, apiKey, ...limits };
}

/** These two settings hold for every judge that asks a model. */
export function callLimits(
  flags: Pick<FileSettings, 'maxCalls'>,
  file: FileSettings = {},
): CallLimits {
  return {
    maxCalls: flags.maxCalls ?? file.maxCalls ?? DEFAULT_MAX_CALLS,
    concurrency: file.concurrency ?? DEFAULT_CONCURRENCY,
  };
}

export function describeModel({ model, baseUrl }: LlmSettings): string {
  return `${model} at ${new URL(baseUrl).host}`;
}

function providerOf(env: Environment, file: FileSettings, model = ''): Provider {
  const typed = env.REVIEWGAP_LLM_PROVIDER || file.provider;
  if (typed) {
    const provider = PROVIDERS.find((known) => foldName(known) === foldName(typed));
    if (provider) return provider;
    throw new UsageError(`REVIEWGAP_LLM_PROVIDER: there is no provider "${typed}".`, {
      hint: suggestName(typed, PROVIDERS),
    });
  }
  if (env.REVIEWGAP_LLM_BASE_URL || file.baseUrl) return 'openai-compatible';
  if (/^claude/i.test(model)) return 'anthropic';
  if (/^(gpt|o\d)/i.test(model)) return 'openai';
  if (env.ANTHROPIC_API_KEY) return 'anthropic';
  if (env.OPENAI_API_KEY) return 'openai';
  throw new UsageError('The llm judge has no model to call.', {
    hint: 'Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or "llm.baseUrl" and "llm.model" in the configuration.',
  });
}

function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  // The text is not repeated, because it may hold a password.
  throw new UsageError("The llm judge's base URL is not a plain http or https URL.", {
    hint: `Write it like http://localhost:11434/v1, and put any key in ${OWN_KEY}.`,
  });
}

/** A configuration comes with a checkout, so it cannot send a vendor's key to another host. */
function keyOf(env: Environment, prefix: string | undefined, url: URL, isOwnHost: boolean) {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  const name = prefix && (isOwnHost || isLoopback) ? `${prefix}_API_KEY` : OWN_KEY;
  const key = (env[OWN_KEY] || env[name])?.trim() || undefined;
  if (key && /[^!-~]/.test(key)) {
    throw new UsageError("The llm judge's key holds a space or another stray character.", {
      hint: `Set ${env[OWN_KEY] ? OWN_KEY : name} to the key alone.`,
    });
  }
  if (key || !prefix) return key;
  throw new UsageError(`The llm judge has no key for ${url.host}.`, { hint: `Set ${name}.` });
}
