// A real web server for one test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { write } from '../team.ts';

const NGINX = '/usr/sbin/nginx';

/** In CI, its absence is a failure. */
export const hasNginx = existsSync(NGINX) || Boolean(process.env.CI);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Serves the folder's `dist` under /archive/, and lists what is asked for in its `access.log`. */
export async function startNginx(folder: string, directives = '') {
  const port = await freePort();
  chmodSync(folder, 0o755);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/tmp;`,
  );
  write(
    folder,
    'nginx.conf',
    `daemon off; pid ${folder}/pid; error_log stderr; events {}
    http {
      include /etc/nginx/mime.types; access_log ${folder}/access.log; ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        location /archive/ { alias ${folder}/dist/; ${directives} }
      }
    }`,
  );
  const nginx = spawn(NGINX, ['-c', join(folder, 'nginx.conf')], { stdio: 'ignore' });
  onTestFinished(() => void nginx.kill());
  const url = `http://127.0.0.1:${port}/archive/`;
  await expect.poll(() => fetch(url), { timeout: 30_000 }).toBeDefined();
  return url;
}
