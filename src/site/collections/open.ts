// Opens an archive for another Astro project, as the commands that only read do.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LoaderContext } from 'astro/loaders';
import { type Archive, openArchive } from '../../archive/catalog/archive.ts';
import { Job } from '../../archive/threads/job.ts';
import { openWorkspace } from '../../archive/workspace/workspace.ts';
import { UserError } from '../../model/errors.ts';
import type { CheckedOptions } from './options.ts';

function refuseWrongStore(storeDir: string): void {
  const isStore = (folder: string): boolean => existsSync(join(folder, 'format.json'));
  if (isStore(storeDir)) return;
  const inner = join(storeDir, 'content');
  const advice = isStore(inner)
    ? `Set \`store\` to ${inner}.`
    : "Set `store` to the archive's `content` folder, once it has a session. A relative path starts at the Astro project's root.";
  throw new UserError(
    `${storeDir} ${existsSync(storeDir) ? 'is not a Sessionbook store' : 'does not exist'}. ${advice}`,
  );
}

export async function openFrom({ config, logger }: LoaderContext, options: CheckedOptions): Promise<Archive> {
  const root = fileURLToPath(config.root);
  const locate = (path: string | URL): string =>
    resolve(root, path instanceof URL ? fileURLToPath(path) : path);
  const storeDir = locate(options.store);
  refuseWrongStore(storeDir);
  const settingsFile = options.config && locate(options.config);
  await using job = new Job(await openWorkspace({ storeDir, settingsFile, folders: [root] }), {
    info: (message) => logger.info(message),
    warn: (message) => logger.warn(message),
    problem: ({ file, message }) => logger.warn(`${file}: ${message}`),
    progress: () => {},
  });
  return await openArchive(job);
}
