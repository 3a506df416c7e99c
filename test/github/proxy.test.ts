import { expect, test } from 'vitest';
import { gather } from '../../src/pipeline/gather.js';
import { proxyFetch } from '../../src/util/proxy-fetch.js';
import { runCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH, manyPulls } from '../support/github/stored.js';
import { startProxy } from '../support/proxy.js';
import { scratchDir } from '../support/scratch.js';

async function gatherWith(variables) {
  const github = await startGitHub({ pulls: manyPulls(2) });
  return gather(contextAt(github, { env: { ...github.env, PATH: '', ...variables } }), MARCH);
}

test('the CLI gathers through a proxy that wants a login, with no warning', async () => {
  const github = await startGitHub({ pulls: manyPulls(2) });
  const proxy = await startProxy({ login: 'me:p@ss' });
  const env = { ...github.env, http_proxy: `http://me:p%40ss@${proxy.address}` };
  const scope = ['--repo', 'acme/shop', '--since', '2026-03-01', '--dir', scratchDir()];
  const result = await runCli(['gather', '--json', ...scope], { env });
  expect([result.code, result.json().fetched]).toEqual([0, 2]);
  expect(result.stderr).not.toMatch(/experimental/i);
  expect(proxy.tunnels).toContain(new URL(github.url).host);
});

test.each([
  ['', true],
  ['example.com', true],
  ['example.com, 127.0.0.1', false],
  ['example.com,*', false],
])('with NO_PROXY=%j, the proxy is used: %s', async (NO_PROXY, isUsed) => {
  const proxy = await startProxy();
  expect(await gatherWith({ HTTP_PROXY: proxy.address, NO_PROXY })).toMatchObject({ fetched: 2 });
  expect(proxy.tunnels.length > 0).toBe(isUsed);
});

test('HTTPS_PROXY carries https, and NO_PROXY covers subdomains', async () => {
  const [proxy, { port }] = [await startProxy(), new URL((await startGitHub()).url)];
  // The server speaks no TLS and the tests reach no other host, so both fail after choosing a route.
  const tunnelsWith = async (NO_PROXY) => {
    const send = proxyFetch({ HTTPS_PROXY: proxy.url, NO_PROXY });
    await expect(send(`https://api.git.localhost:${port}/user`)).rejects.toThrow();
    return proxy.tunnels.splice(0);
  };
  expect(await tunnelsWith('other.localhost')).toEqual([`api.git.localhost:${port}`]);
  expect(await tunnelsWith('git.localhost')).toEqual([]);
});

test("a proxy's refusal names the proxy, and never its password", async () => {
  const proxy = await startProxy({ login: 'me:right' });
  const error = await gatherWith({ HTTP_PROXY: `me:secret@${proxy.address}` }).catch((e) => e);
  expect(`${error.message} ${error.hint}`).toMatch(/407.*HTTP_PROXY/);
  expect(`${error.message} ${error.hint}`).not.toContain('secret');
  await expect(gatherWith({ HTTPS_PROXY: 'socks5://me:secret@127.0.0.1:1' })).rejects.toThrow(
    /^HTTPS_PROXY is not the address of an HTTP proxy\.$/,
  );
});
