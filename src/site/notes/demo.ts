// The demo's notes are parsed and compiled with the package, so that a first build starts neither remark nor Astro.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEMO_TREES, readNotesWith } from '../../archive/notes/read.ts';
import type { Node } from '../../archive/notes/tree.ts';
import { settingsSchema } from '../../archive/workspace/settings.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { PACKAGE_DIR } from '../../system/program.ts';
import { writeNotes } from './bundle.ts';

export function writeDemoNotes(): void {
  const storeDir = join(PACKAGE_DIR, 'demo');
  const notesDir = join(storeDir, 'notes');
  const rules: Partial<Workspace> = { settings: settingsSchema.parse({}), allowed: [] };
  const trees = new Map<string, Node[]>();
  writeNotes(PACKAGE_DIR, readNotesWith({ ...rules, storeDir, notesDir } as Workspace, trees));
  writeFileSync(DEMO_TREES, JSON.stringify([...trees]));
}
