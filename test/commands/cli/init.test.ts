import { execFileSync } from 'node:child_process';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { holdsDoors, limitsPassed } from '../../../src/site/publish/hosts.ts';
import { run, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { write, writeLog, writeSettings } from '../../team.ts';

test.each([
  ['github-pages', '.github/workflows/sessionbook.yml', 'deploy-pages'],
  ['cloudflare', '.github/workflows/sessionbook.yml', 'pages deploy'],
  ['gitlab', '.gitlab-ci.yml', '"pages"'],
])(
  'init --host %s sets up an encrypted site, and writes the passphrase nowhere',
  (host, workflow, deploys) => {
    const folder = scratch();
    write(folder, 'sessionbook.config.yaml', '# Ours\ntitle: Lamps\n');
    const [passphrase] = /\w{4}(-\w{4}){5}/.exec(succeed(folder, 'init', '--host', host))!;
    const files = textsBelow(folder);
    expect(Object.values(files).join()).not.toContain(passphrase);
    expect(files['sessionbook.config.yaml']).toMatch(
      RegExp(`^# Ours\ntitle: Lamps\nhost: ${host}\nencrypt: true\nsalt: \\S+\n$`),
    );
    const steps = JSON.stringify(parse(readFileSync(join(folder, workflow), 'utf8')));
    for (const part of ['build --encrypt', '.sessionbook', deploys]) expect(steps).toContain(part);
  },
);

test('init says when the workflow that it kept is for another host', () => {
  const folder = scratch();
  succeed(folder, 'init');
  expect(run(folder, 'init', '--host', 'cloudflare').stderr).toContain('not the workflow for cloudflare');
});

test('init says that a workflow in a subfolder will not run', () => {
  const folder = scratch();
  execFileSync('git', ['init', '-q', folder]);
  write(folder, 'docs/a.md', '');
  expect(run(join(folder, 'docs'), 'init').stderr).toContain('No host runs a workflow in a subfolder');
});

test('a build says when it is past its host’s limits', () => {
  const folder = scratch();
  writeLog(folder, 1);
  writeSettings(folder, { host: 'cloudflare' });
  expect(run(folder, 'build', 'logs', '--no-search').stderr).toBe('');
  write(folder, 'dist/large.bin', '');
  truncateSync(join(folder, 'dist/large.bin'), 1e9);
  expect(run(folder, 'build', '--no-search').stderr).toMatch(
    /large\.bin takes 1,000 MB, past .*Cloudflare.*25 MiB/,
  );
  expect(limitsPassed('github-pages', join(folder, 'dist'))).toEqual([
    expect.stringContaining('The site takes 1,00'),
  ]);
});

test('only a host that counts files goes without doors, and only for a large archive', () => {
  const hosts = [undefined, 'github-pages', 'gitlab', 'cloudflare'] as const;
  expect(hosts.map((host) => holdsDoors(host, 10_000))).toEqual([true, true, true, false]);
  expect(holdsDoors('cloudflare', 2000)).toBe(true);
});
