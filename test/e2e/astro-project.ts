// Another team's Astro project, which quotes an archive through the installed package.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { environment, succeed } from '../cli.ts';
import { ROOT } from '../folders.ts';
import { assistant, log, run, say, user } from '../ingest/readers/claude-code/logs.ts';
import { idOf, sourceIdOf, write } from '../team.ts';

const HOSTILE = '<script>alert(1)</script> {process.exit(1)} import.meta.env.HOME';
const NAMES = ['sessions', 'turns', 'steps', 'reasoning', 'toolCards', 'journals'];

const FILES = {
  'tsconfig.json': '{ "extends": "astro/tsconfigs/strictest", "include": [".astro/types.d.ts", "src"] }',
  'src/content.config.ts': `
    import { collectionsOf } from 'sessionbook/collections';
    export const collections = collectionsOf({ store: 'archive/content' });`,
  'src/pages/index.astro': `---
import { getCollection, getEntry } from 'astro:content';
const counts = await Promise.all(${JSON.stringify(NAMES)}.map(async (name) => (await getCollection(name)).length));
const turn = await getEntry('turns', '${idOf(1)}/t1');
const [thought] = await getCollection('reasoning');
---
<p>{counts.join()}</p><q>{turn.data.request}</q><i>{thought.data.text}</i>`,
  'src/typed.ts': `
    import { getCollection } from 'astro:content';
    import type { CardProps } from 'sessionbook/components';
    const { data } = (await getCollection('toolCards'))[0]!;
    export const tool: CardProps['call']['tool'] = data.tool;
    // @ts-expect-error
    export const wrong: number = data.tool;
    // @ts-expect-error
    export const status: CardProps['call']['status'] = 'fine';`,
};

/** `project` has Sessionbook, and through it Astro, in its node_modules. */
export function expectCollectionsToWork(project: string) {
  const archive = join(project, 'archive');
  const thinking = assistant([{ type: 'thinking', thinking: 'Ask Falcon first' }]);
  const records = [
    user(HOSTILE),
    thinking,
    ...run('Bash', { command: 'ls' }, '__ASTRO_IMAGE_./a.png'),
    say('Done.'),
  ];
  write(archive, 'logs/1.jsonl', log(records, { sessionId: sourceIdOf(1) }));
  succeed(archive, 'import', 'logs');
  write(archive, 'sessionbook.config.mts', `export default { redact: { words: ['Falcon' as string] } };`);
  for (const [path, content] of Object.entries(FILES)) write(project, path, content);

  const env = { ...environment(archive), ASTRO_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' };
  const exec = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });
  expect(exec(join(project, 'node_modules/.bin/astro'), 'build')).not.toMatch(/warn/i);
  const page = readFileSync(join(project, 'dist/index.html'), 'utf8');
  expect(page).toContain('<p>1,1,3,1,1,1</p>');
  expect(page).toContain(HOSTILE.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
  expect(page).toMatch(/<i>Ask (?!Falcon).+ first<\/i>/);
  expect(exec(join(ROOT, 'node_modules/.bin/tsc'), '--noEmit')).toBe('');
}
