import { createApp } from 'astro/app/entrypoint';
import { throwComponentFailure } from '../../ui/components/registry.ts';

const app = createApp({ streaming: false });

/** Renders the Astro route at `path`, which is from the site root. */
export async function renderPage(
  path: string,
  given: Omit<App.Locals, 'root'> & { root?: string },
): Promise<string> {
  const locals = { root: '../'.repeat(path.split('/').length - 1) || './', ...given };
  const response = await app.render(new Request(`http://localhost/${path}`), { locals });
  throwComponentFailure();
  if (!response.ok) throw new Error(`Could not render /${path} (status ${response.status}).`);
  return response.text();
}
