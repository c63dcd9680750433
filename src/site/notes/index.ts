export type { Note } from './note.ts';
export { readNotes } from './read.ts';
