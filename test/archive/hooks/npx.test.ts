import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../folders.ts';
import { idOf } from '../../team.ts';
import { eventually, Person, Team } from '../sync/team.ts';

test('the hook outlives the npx cache that join was run from', async () => {
  const [team, mira] = [new Team({ sync: { quietMinutes: 0 } }), new Person('mira')];
  const installed = mira.at('.npm/_npx/1f2e/node_modules/sessionbook');
  for (const name of ['package.json', 'scripts', 'lib'])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'));
  mira.command = join(installed, 'scripts/sessionbook.mjs');
  await mira.join(team.url);
  rmSync(mira.at('.npm'), { recursive: true });

  mira.work(1, 'shop');
  mira.fireHook();
  await eventually(() => expect(team.files()).toContain(idOf(1)));
});
