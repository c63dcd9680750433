import { createApp } from 'astro/app/entrypoint';
import { throwComponentFailure } from '../../ui/components/registry.ts';

const app = createApp({ streaming: false });

/** Renders the Astro route at `path`, which is from the site root. */
export async function renderPage(
  path: string,
  given: Omit<App.Locals, 'root'> & { root?: string },
): Promise<Uint8Array> {
  const locals = { root: '../'.repeat(path.split('/').length - 1) || './', ...given };
  const response = await app.render(new Request(`http://localhost/${path}`), { locals });
  // Node frees a response only in a full collection, and through it the whole session would live that long.
  for (const name of Object.keys(locals)) Reflect.deleteProperty(locals, name);
  throwComponentFailure();
  if (!response.ok) throw new Error(`Could not render /${path} (status ${response.status}).`);
  return response.bytes();
}
