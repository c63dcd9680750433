// The entry of the bundle that Astro compiles. The pipeline loads it and asks it for files.
export { renderNote, renderNoteIndex } from '../notes/files.ts';
export { renderArchive } from './archive-files.ts';
export { renderPage } from './render-page.ts';
