// A worker: gets code, and answers with its token spans.
import { createHighlighter } from '../../ui/highlight/highlighter.ts';
import type { HighlightRequest } from '../../ui/session/client/highlight.ts';

const ready = createHighlighter();

addEventListener('message', async ({ data: { id, code, language } }: MessageEvent<HighlightRequest>) => {
  const { load, highlight } = await ready;
  // Code whose grammar cannot be fetched stays plain.
  await load(language).catch(() => {});
  postMessage({ id, spans: highlight(code, language) ?? [] });
});
