import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { MEGABYTE } from '../../files/read-text.js';
import { digest } from '../../util/digest.js';
import { messageOf, ReviewgapError, systemCodeOf } from '../../util/errors.js';

export interface PrivateServer {
  /** Whoever has it can read and correct, so it is as private as the workspace. */
  url: string;
  port: number;
  /** Lets requests that are under way finish. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/** Serves routes to this machine alone, under an address that only this user is told. Port 0 is any. */
export async function servePrivately(routes: Hono, wantedPort: number): Promise<PrivateServer> {
  const server = createServer().listen(wantedPort, LOOPBACK);
  await once(server, 'listening').catch((cause) => refusePort(wantedPort, cause));
  const { port } = server.address() as AddressInfo;
  const secret = randomBytes(24).toString('base64url');

  const app = new Hono()
    .use(secureHeaders({ xFrameOptions: 'DENY', strictTransportSecurity: false }))
    .use(onlyOwnPages(port, secret))
    .use(
      bodyLimit({
        maxSize: MEGABYTE,
        onError: (c) => c.json({ error: 'That is more than 1 MB, which is the limit.' }, 413),
      }),
    )
    .get(`/${secret}`, (c) => c.redirect(`/${secret}/`))
    .route(`/${secret}/`, routes);
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return {
    url: `http://${LOOPBACK}:${port}/${secret}/`,
    port,
    async close() {
      // A browser keeps spare connections open, which would hold the server for a minute.
      const impatience = setTimeout(() => server.closeAllConnections(), 2000);
      await once(server.close(), 'close');
      clearTimeout(impatience);
    },
  };
}

/**
 * `Host` stops a site that points its own name at this machine, `Origin` stops any other page, and
 * the secret stops another user. A browser sends `Origin` with every write.
 */
function onlyOwnPages(port: number, secret: string): MiddlewareHandler {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  const isSecret = (given = ''): boolean =>
    timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(secret)));
  return async (c, next) => {
    const { host = '', origin } = c.req.header();
    const isRead = c.req.method === 'GET' || c.req.method === 'HEAD';
    const isOwnOrigin = origin === undefined ? isRead : origin === `http://${host}`;
    c.header('Cache-Control', 'no-store');
    if (hosts.includes(host) && isOwnOrigin && isSecret(c.req.path.split('/')[1])) return next();
    return c.text('Use the whole address that "reviewgap open" printed. It is new each time.', 403);
  };
}

function refusePort(port: number, cause: unknown): never {
  const why = systemCodeOf(cause) === 'EADDRINUSE' ? 'It is in use.' : messageOf(cause);
  throw new ReviewgapError(`Cannot listen on port ${port}. ${why}`, {
    hint: 'Give another --port, or none to take any that is free.',
    code: 'cannot-listen',
    cause,
  });
}
