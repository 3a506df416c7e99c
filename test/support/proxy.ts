import { createServer } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A proxy on loopback, for one test. Whatever host is asked for, its tunnels lead to that port of
 * 127.0.0.1. `tunnels` lists what was asked for. With `login`, it wants that `user:password`.
 */
export async function startProxy({ login } = {}) {
  const tunnels = [];
  const sockets = [];
  const server = createServer().on('connect', ({ url, headers }, client) => {
    if (login && headers['proxy-authorization'] !== `Basic ${btoa(login)}`) {
      return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    }
    tunnels.push(url);
    const target = connect(Number(url.split(':').at(-1)), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      client.pipe(target).pipe(client);
    });
    for (const socket of [client, target]) sockets.push(socket.on('error', () => client.destroy()));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const address = `127.0.0.1:${server.address().port}`;
  return { address, url: `http://${address}`, tunnels };
}
