// Highlights code as it comes into view. Shiki runs in a worker, which starts with the first block.
import type { CodeLanguage } from '../../highlight/languages.ts';
import { codeOf, paint, type TokenSpan } from '../../highlight/paint.ts';
import { all, onContent, onOpen } from './dom.ts';

export interface HighlightRequest {
  id: number;
  code: string;
  language: CodeLanguage;
}

/** The worker's address is in the page's `data-highlighter` attribute. */
export function startHighlighting(): void {
  const url = document.querySelector<HTMLElement>('[data-highlighter]')?.dataset.highlighter;
  if (!url) return;
  const waiting = new Map<number, HTMLElement[]>();
  const markupOf = (pieces: HTMLElement[]): string[] => pieces.map(({ innerHTML }) => innerHTML);
  let worker: Worker | undefined;
  let requests = 0;

  function onSpans({ data: { id, spans } }: MessageEvent<{ id: number; spans: TokenSpan[] }>): void {
    const pieces = waiting.get(id)!;
    waiting.delete(id);
    if (spans.length > 0)
      paint(markupOf(pieces), spans).forEach((html, index) => (pieces[index]!.innerHTML = html));
  }

  const inView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const language = target.getAttribute('data-lang') as CodeLanguage | null;
        if (!isIntersecting || !language) continue;
        inView.unobserve(target);
        target.removeAttribute('data-lang');
        worker ??= Object.assign(new Worker(url, { type: 'module' }), { onmessage: onSpans });
        const pieces = all('.src', target);
        waiting.set(++requests, pieces);
        worker.postMessage({
          id: requests,
          code: codeOf(markupOf(pieces)),
          language,
        } satisfies HighlightRequest);
      }
    },
    { rootMargin: '50% 0px' },
  );
  // Watching the blocks inside closed folds too would slow the scrolling of a long session.
  const watch = (container: Element): void => {
    for (const block of all('[data-lang]', container))
      if (!block.closest('details:not([open])')) inView.observe(block);
  };
  onContent(watch);
  onOpen(watch);
}
