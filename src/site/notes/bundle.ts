// MDX has to be compiled, and the pages that come with Sessionbook were compiled without the team's notes.
// So the note pages are compiled again, in the cache: the package's own folder may be read-only.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { globSync } from 'tinyglobby';
import { UserError } from '../../model/errors.ts';
import { keyOf, makeFolder, readText, rename } from '../../system/files.ts';
import type { Note } from '../../archive/notes/note.ts';
import { keepCacheOutOfGit } from '../../archive/workspace/cache.ts';
import { PACKAGE_DIR, program } from '../../system/program.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { SITE_BUNDLE } from '../render/renderer.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';

const manifestOf = (folder: string): { dependencies: Record<string, string>; bin: Record<string, string> } =>
  JSON.parse(readText(join(folder, 'package.json')));

/** One link for each, because a package manager may have put them in several folders. */
function linkDependencies(project: string): void {
  const { resolve } = createRequire(join(PACKAGE_DIR, 'package.json'));
  for (const name of Object.keys(manifestOf(PACKAGE_DIR).dependencies)) {
    const folder = resolve
      .paths(name)
      ?.map((modules) => join(modules, name))
      .find(existsSync);
    if (!folder) continue;
    const link = join(project, 'node_modules', name);
    makeFolder(dirname(link));
    symlinkSync(realpathSync(folder), link, 'junction');
  }
}

/** File by file, so that the copy can be deleted even if the package's folders are read-only. */
function copySource(project: string): void {
  const files = globSync(['astro.config.mjs', 'tsconfig.json', 'src/**'], { cwd: PACKAGE_DIR });
  for (const file of files) {
    const isNeeded = !file.startsWith('src/pages/') || file.startsWith('src/pages/notes/');
    if (isNeeded) write(join(project, file), readFileSync(join(PACKAGE_DIR, file)));
  }
}

function write(file: string, content: string | Buffer): void {
  makeFolder(dirname(file));
  writeFileSync(file, content);
}

/** Where src/content.config.ts finds them. */
const notesFolder = (project: string): string => join(project, 'lib', 'notes');

export function writeNotes(project: string, notes: Note[]): void {
  for (const { slug, data, body } of notes)
    write(
      join(notesFolder(project), `${slug}.mdx`),
      `---\n${JSON.stringify({ ...data, slug })}\n---\n\n${body}`,
    );
}

function writeProject(project: string, notes: Note[]): void {
  copySource(project);
  linkDependencies(project);
  write(join(project, 'package.json'), JSON.stringify({ type: 'module' }));
  write(join(project, 'src/site/render/entry.ts'), "export * from '../notes/files.ts';\n");
  writeNotes(project, notes);
}

async function runAstro({ notesDir }: Workspace, project: string, signal: AbortSignal): Promise<void> {
  const astro = join(project, 'node_modules', 'astro');
  const command = [join(astro, manifestOf(astro).bin.astro as string), 'build'];
  const env = {
    ...process.env,
    ASTRO_TELEMETRY_DISABLED: '1',
    ASTRO_DISABLE_UPDATE_CHECK: 'true',
    NODE_ENV: 'production',
  };
  try {
    await promisify(execFile)(process.execPath, command, { cwd: project, env, signal });
  } catch (error) {
    const said = withoutTerminalCodes((error as { stderr?: string }).stderr || (error as Error).message);
    const cause = said.split(/\n\s*(?:Stack trace:|at )/)[0]?.replaceAll(notesFolder(project), notesDir);
    throw new UserError(
      `The notes in ${notesDir} could not be compiled. Correct the one named here:\n${cause?.trim()}`,
    );
  }
}

/** The folder of a bundle whose entry exports src/site/notes/files.ts. Only while holding the store's lock. */
export async function notesBundle(workspace: Workspace, notes: Note[], signal: AbortSignal): Promise<string> {
  if (workspace.demo) return SITE_BUNDLE;
  const folder = join(workspace.cacheDir, 'notes');
  const bundle = join(
    folder,
    keyOf(
      program().id,
      notes.map(({ slug, data, body }) => [slug, data, body]),
    ),
  );
  if (existsSync(bundle)) return bundle;

  keepCacheOutOfGit(workspace);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const project = join(folder, 'project');
  writeProject(project, notes);
  await runAstro(workspace, project, signal);
  rename(join(project, 'dist'), bundle);
  rmSync(project, { recursive: true });
  return bundle;
}
