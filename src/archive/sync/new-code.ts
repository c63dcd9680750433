// A settings module runs at every command, so pulling one unattended would let anyone who can push run code here.
import { dirname } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { isModule, settingsFilesIn } from '../workspace/settings-file.ts';
import type { Clone } from './clone.ts';
import { fieldsOf } from './git.ts';
import { ownFileAt } from './move.ts';

/** A module can import any other file, so only the store's own files and the notes are taken for harmless. */
export async function refuseNewCode(clone: Clone, tip: string): Promise<void> {
  const modules = settingsFilesIn(dirname(clone.prefix)).filter(isModule);
  if (!(await clone.git(['ls-tree', '--name-only', tip, '--', ...modules]))) return;
  const base = await clone.treeOf(
    (await clone.ask(['merge-base', 'HEAD', tip])) ?? (await clone.commitAt('HEAD')),
  );
  const changed = fieldsOf(await clone.git(['diff-tree', '-r', '-z', '--name-only', base, tip]));
  const path = changed.find((each) => !ownFileAt(clone, each) && !each.startsWith(`${clone.prefix}notes/`));
  if (path)
    throw new UserError(
      `The archive's settings are code, and a teammate has changed ${JSON.stringify(path)}. Hooks run no new code, so they share nothing for now. ` +
        `Read the change with \`git diff ${base.slice(0, 12)} ${tip.slice(0, 12)}\` in ${clone.root}, and take it with \`sessionbook sync\`.`,
    );
}
