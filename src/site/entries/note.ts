import { startHighlighting } from '../../ui/session/client/highlight.ts';

startHighlighting();
