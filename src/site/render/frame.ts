// What all session pages have in common. Astro draws it once, so that threads need not load Astro at all.
import { randomUUID } from 'node:crypto';
import { sessionUrl } from '../../model/anchor.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { escapeHtml } from '../../ui/markdown/text.ts';
import { loadRenderer } from './renderer.ts';

export type Frame = [beforeTitle: string, beforeBody: string, end: string];

export async function drawFrame(site: Site): Promise<Frame> {
  const gap = randomUUID();
  const { renderPage } = await loadRenderer();
  return (await renderPage(sessionUrl(gap), { site })).split(gap) as Frame;
}

/** The page in pieces. `title` is text and `body` is HTML. */
export const framed = ([beforeTitle, beforeBody, end]: Frame, title: string, body: string): string[] => [
  beforeTitle,
  escapeHtml(title),
  beforeBody,
  body,
  end,
];
