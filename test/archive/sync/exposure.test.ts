import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { showsPrivacy, strangersAddress } from '../../../src/archive/sync/exposure.ts';
import { idOf } from '../../team.ts';
import { Person, Team } from './team.ts';

/** Serves the team's repository on loopback. A stranger gets the status `stranger`. */
async function host(team: Team) {
  const state = { stranger: 401, url: '' };
  const server = createServer(async (request, response) => {
    const input = await buffer(request);
    if (!request.headers.authorization && state.stranger !== 200)
      return response.writeHead(state.stranger, { 'www-authenticate': 'Basic' }).end();
    const [PATH_INFO, QUERY_STRING = ''] = request.url!.split('?');
    const env = {
      ...team.lead.env,
      GIT_PROJECT_ROOT: dirname(team.url),
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'anybody',
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      PATH_INFO,
      QUERY_STRING,
    };
    const output = execFileSync('git', ['http-backend'], { env, input });
    response.setHeader('content-type', /Content-Type: (.*)/.exec(output.toString())![1]!);
    response.end(output.subarray(output.indexOf('\r\n\r\n') + 4));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/archive.git`;
  return state;
}

test('only a remote that turns strangers away is pushed to, unless the archive is public', async () => {
  const [team, mira] = [new Team(), new Person('mira')];
  const server = await host(team);
  expect((await mira.run(['join', server.url, '--yes'])).stderr).toContain("git's credentials");

  mira.git('config', '--global', `http.${server.url}.extraHeader`, 'Authorization: invented');
  await mira.join(server.url);
  mira.work(1, 'shop');
  await mira.succeed('sync');
  expect(team.files()).toContain(idOf(1));

  mira.work(2, 'shop');
  server.stranger = 503;
  expect((await mira.run(['sync'])).stderr).toContain('Could not tell whether');
  server.stranger = 200;
  expect((await mira.run(['sync'])).stderr).toContain('Anyone can read');
  expect((await new Person('noor').run(['join', server.url, '--yes'])).stderr).toContain('Anyone can read');
  expect(team.history()).not.toContain(idOf(2));

  team.commit({ 'sessionbook.config.json': '{"sync":{"public":true}}' });
  await mira.succeed('sync');
  expect(team.files()).toContain(idOf(2));
});

test.for([
  ['git@git.invalid:acme/a.git', 'https://git.invalid/acme/a.git'],
  ['ssh://git@ssh.git.invalid:443/acme/a.git', 'https://git.invalid/acme/a.git'],
  ['https://me:word@git.invalid/acme/a', 'https://git.invalid/acme/a'],
  ['git://git.invalid/a', 'git://git.invalid/a'],
  ['/srv/a:b.git', undefined],
  ['file:///srv/a.git', undefined],
  ['C:\\archives\\a.git', undefined],
])('a stranger would look for %s at %s', ([url, address]) => {
  expect(strangersAddress(url!, (name) => name)).toBe(address);
});

test.for([
  ['git.invalid', 'Failed to connect to git.invalid port 443', true],
  ['git.invalid', 'The requested URL returned error: 503', false],
  ['github.com', 'It gave no answer in time.', false],
  ['github.com', 'could not read Username', true],
] as const)('for an SSH remote on %s, "%s" shows that it is private: %s', ([name, stderr, isPrivate]) => {
  expect(showsPrivacy(`https://${name}/acme/a.git`, true, stderr)).toBe(isPrivate);
});
