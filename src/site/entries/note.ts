import { startHighlighting } from '../../ui/session/client/highlight.ts';

startHighlighting();
const words = new URLSearchParams(location.search).get('mark');
if (words) void import('../../ui/search/mark-note.ts').then(({ markNote }) => markNote(words));
