export type { Note } from '../../archive/notes/note.ts';
export { readNotes } from '../../archive/notes/read.ts';
