import { existsSync } from 'node:fs';
import type { Workspace } from '../workspace/workspace.ts';
import type { Note } from './note.ts';

/** As `readNotes`, whose parsers an archive without a notes folder need not load. */
export const loadNotes = async (workspace: Workspace): Promise<Note[]> =>
  existsSync(workspace.notesDir) ? (await import('./read.ts')).readNotes(workspace) : [];
