import type { JSX } from 'preact';
import { teamComponents } from '../components/registry.ts';
import type { Site } from './site-context.ts';

/** Only a team's own component makes one. */
export function Footer({
  site: { title, language },
  root,
}: {
  site: Site;
  root: string;
}): JSX.Element | null {
  const html = teamComponents()?.draw('footer', { title, language, root });
  return html ? <footer class="site-footer" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}
