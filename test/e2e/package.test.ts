// Installs Sessionbook as a user would. Needs the npm registry, so outside CI it runs only on request.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, test } from 'vitest';
import { environment, filesBelow } from '../cli.ts';
import { ROOT, scratch } from '../folders.ts';
import { idOf, published, wordOf, write, writeLog } from '../team.ts';
import { expectCollectionsToWork } from './astro-project.ts';

const exec = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const stamps = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => [
      path,
      statSync(join(folder, path)).mtimeMs,
    ]),
  );

describe.skipIf(!process.env.CI && !process.env.TEST_PACKAGE)('installed (set TEST_PACKAGE=1 to run)', () => {
  const repository = scratch();

  beforeAll(() => {
    const tracked = exec(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
      '\0',
    );
    for (const path of tracked)
      if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(repository, path));
    exec(repository, 'git', 'init');
    exec(repository, 'git', 'add', '.');
    exec(
      repository,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-m',
      'Snapshot',
    );
  });

  const sources = {
    'npm pack': () => {
      const folder = scratch();
      exec(ROOT, 'npm', 'pack', '--pack-destination', folder);
      return join(folder, readdirSync(folder)[0]!);
    },
    'a git URL': () => `git+${pathToFileURL(repository)}`,
  };

  test.each(Object.entries(sources))(
    'from %s, it builds, exports and serves MCP in an empty folder, and feeds an Astro project',
    async (_, source) => {
      const [prefix, folder] = [scratch(), scratch()];
      write(prefix, 'package.json', '{}');
      exec(prefix, 'npm', 'install', '--prefer-offline', '--no-audit', source());
      const command = join(prefix, 'node_modules/.bin/sessionbook');
      const env = environment(folder) as Record<string, string>;
      const sessionbook = (...args: string[]) =>
        execFileSync(command, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
      const installed = stamps(prefix);

      expect(sessionbook('build')).toContain('Demo');
      sessionbook('init');
      writeLog(folder, 1);
      write(folder, 'content/notes/wick.mdx', `---\ntitle: On wicks\n---\n\n<Turn at="${idOf(1)}#t1" />\n`);
      write(folder, 'Footer.tsx', 'export default () => <b>Our own footer</b>;');
      write(folder, 'own.json', JSON.stringify({ components: { footer: 'Footer.tsx' } }));
      sessionbook('build', 'logs', '--config', 'own.json');
      expect(published(folder).map(({ id }) => id)).toEqual([idOf(1)]);
      const site = filesBelow(join(folder, 'dist'));
      expect(site['notes/wick/index.html']?.toString()).toContain(wordOf(1, 1));
      expect(site['notes/wick/index.html']?.toString()).toContain('Our own footer');
      const ownPaths = [prefix, folder, ROOT];
      expect(Object.keys(site).filter((path) => ownPaths.some((own) => site[path]!.includes(own)))).toEqual(
        [],
      );
      for (const format of ['markdown', 'html'])
        expect(sessionbook('export', 'latest', '--format', format)).toContain(wordOf(1, 2));
      expect(sessionbook('search', wordOf(1, 2))).toContain(idOf(1));

      const client = new Client({ name: 'test', version: '1' });
      await client.connect(
        new StdioClientTransport({ command, args: ['mcp', '--project', 'lamp'], cwd: folder, env }),
      );
      expect(JSON.stringify(await client.callTool({ name: 'list_sessions', arguments: {} }))).toContain(
        idOf(1),
      );
      await client.close();

      expect(stamps(prefix)).toEqual(installed);

      expectCollectionsToWork(prefix);
    },
    900_000,
  );
});
