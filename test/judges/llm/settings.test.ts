import { describe, expect, it } from 'vitest';
import { llmSettings } from '../../../src/judges/llm/settings.js';

const OLLAMA = { baseUrl: 'http://localhost:11434/v1/', model: 'small' };
const BOTH = { ANTHROPIC_API_KEY: 'key-a', OPENAI_API_KEY: 'key-o' };

describe('the settings of the llm judge', () => {
  it.each([
    [{ ANTHROPIC_API_KEY: 'key-a\n' }, {}, { provider: 'anthropic', apiKey: 'key-a' }],
    [{ OPENAI_API_KEY: 'key-o' }, {}, { provider: 'openai', baseUrl: 'https://api.openai.com/v1' }],
    [BOTH, { model: 'gpt-5' }, { provider: 'openai', apiKey: 'key-o' }],
    [BOTH, OLLAMA, { baseUrl: 'http://localhost:11434/v1', apiKey: undefined }],
    [{ ...BOTH, ANTHROPIC_BASE_URL: 'https://proxy.example/v1' }, {}, { apiKey: 'key-a' }],
    [{ ...BOTH, REVIEWGAP_LLM_PROVIDER: 'OpenAI' }, { provider: 'anthropic' }, { apiKey: 'key-o' }],
  ])('follow from %j and %j', (env, file, expected) => {
    expect(llmSettings({}, env, file)).toMatchObject(expected);
  });

  it('take a flag over the environment over the file', () => {
    const env = { REVIEWGAP_LLM_MODEL: 'medium' };
    expect(llmSettings({}, env, OLLAMA).model).toBe('medium');
    const flags = { model: 'large', maxCalls: 3 };
    expect(llmSettings(flags, env, { ...OLLAMA, maxCalls: 9 })).toMatchObject(flags);
  });

  it.each([
    [{}, {}, /no model to call/],
    [{}, { provider: 'openai' }, /no key for api\.openai\.com/],
    [{}, { provider: 'openai-compatible', model: 'small' }, /needs the server's URL/],
    [{}, { baseUrl: OLLAMA.baseUrl }, /needs a model/],
    [{}, { ...OLLAMA, baseUrl: 'localhost:11434' }, /not a plain http/],
    [
      {},
      { ...OLLAMA, baseUrl: 'https://me:secret@models.example' },
      /not a plain http or https URL\.$/,
    ],
    [{ REVIEWGAP_LLM_PROVIDER: 'antropic' }, {}, /no provider "antropic"/],
    [{ OPENAI_API_KEY: 'Bearer key' }, {}, /stray character/],
  ])('refuse %j with %j', (env, file, message) => {
    expect(() => llmSettings({}, env, file)).toThrow(message);
  });

  it("let no file send a vendor's key to another host", () => {
    const file = { provider: 'anthropic', baseUrl: 'https://models.example/v1' };
    expect(() => llmSettings({}, BOTH, file)).toThrow('no key for models.example');
    expect(llmSettings({}, { ...BOTH, REVIEWGAP_LLM_API_KEY: 'own' }, file).apiKey).toBe('own');
  });
});
