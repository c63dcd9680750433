import { readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, serve, succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, write, writeLog } from '../../team.ts';

const folder = scratch();
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  writeLog(folder, 1);
  write(folder, 'private.txt', 'not for the site');
  succeed(folder, 'build', 'logs', '--base', 'team/archive');
  symlinkSync(join(folder, 'private.txt'), join(folder, 'dist/link.txt'));
  server = await serve(folder);
});
afterAll(() => server.stop());

/** Sends the path as it is, which fetch would tidy. */
const request = (path: string, headers = {}) =>
  new Promise<[number?, string?]>((resolve, reject) => {
    const { hostname, port } = new URL(server.url);
    get({ hostname, port, path, headers }, (response) =>
      resolve([response.resume().statusCode, response.headers.location]),
    ).on('error', reject);
  });

test('serves the built site on loopback, under its base', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/team\/archive\/$/);
  expect(await request('/team/archive/')).toEqual([200, undefined]);
  expect(await request('/')).toEqual([302, '/team/archive/']);
  expect(await request(`/team/archive/sessions/${idOf(1)}?depth=full`)).toEqual([
    302,
    `/team/archive/sessions/${idOf(1)}/?depth=full`,
  ]);
});

test.each([
  '../private.txt',
  '..%2fprivate.txt',
  '%2e%2e/%2e%2e/private.txt',
  '..%5cprivate.txt',
  'link.txt',
  '.sessionbook.json',
  '%00',
  '%',
  'nothing',
])('does not serve %s', async (path) => {
  expect((await request(`/team/archive/${path}`))[0]).toBe(404);
});

test('answers a wrong address with the site’s own page', async () => {
  const response = await fetch(`${server.url}sessions/nothing/`);
  expect(response.status).toBe(404);
  expect(await response.text()).toBe(readFileSync(join(folder, 'dist/404.html'), 'utf8'));
});

test('answers only to its own name', async () => {
  expect((await request('/team/archive/', { host: 'example.com' }))[0]).toBe(403);
});

test('a port in use is a clear error', () => {
  expect(run(folder, 'serve', '--port', new URL(server.url).port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is in use'),
  });
});
