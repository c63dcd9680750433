// What a site holds besides generated text: the program's assets, the user's theme, and images from logs.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import { UserError } from '../../model/errors.ts';
import { hashOf, namesIn } from '../../system/files.ts';
import type { Note } from '../notes/index.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { mediaPath } from '../../archive/store/layout.ts';
import { LIB_DIR, PACKAGE_DIR, program } from '../../system/program.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import type { Publication } from './publication.ts';

export interface StaticFile {
  /** In the site. */
  path: string;
  source: string;
}

export function themeFile(
  { settings, settingsFile = '' }: Workspace,
  name: 'logo' | 'stylesheet',
): StaticFile | undefined {
  const named = settings[name];
  if (!named) return undefined;
  const source = resolve(dirname(settingsFile), named);
  if (!existsSync(source))
    throw new UserError(`The ${name} ${source} does not exist. Correct \`${name}\` in ${settingsFile}.`);
  return { path: `theme/${name}-${hashOf(readFileSync(source))}${extname(source).toLowerCase()}`, source };
}

export const themeSources = (workspace: Workspace): string[] =>
  (['logo', 'stylesheet'] as const).flatMap((name) => themeFile(workspace, name)?.source ?? []);

/** The site as its pages see it, and the files that they may refer to. */
export function describeSite(
  { workspace, families }: Archive,
  hasSearch: boolean,
  notes: Note[],
): { site: Site; files: StaticFile[] } {
  const { title, language, accent, indexable, replay } = workspace.settings;
  const { version, assets } = program();
  const [logo, stylesheet] = [themeFile(workspace, 'logo'), themeFile(workspace, 'stylesheet')];
  const media = new Set(families.flatMap(({ members }) => members.flatMap((member) => member.media)));
  const publicDir = join(PACKAGE_DIR, 'public');
  return {
    site: {
      title,
      language,
      accent,
      indexable,
      version,
      assets,
      hasSearch,
      hasNotes: notes.length > 0,
      pauseCeiling: replay.pauseCeiling,
      demo: workspace.demo,
      logo: logo?.path,
      stylesheet: stylesheet?.path,
    },
    files: [
      { path: 'assets', source: join(LIB_DIR, 'assets') },
      ...namesIn(publicDir).map((name) => ({ path: name, source: join(publicDir, name) })),
      ...[logo, stylesheet].flatMap((file) => file ?? []),
      ...notes.flatMap(({ images }) => images),
      ...[...media]
        .map((name) => ({ path: `media/${name}`, source: mediaPath(workspace.storeDir, name) }))
        .filter(({ source }) => existsSync(source)),
    ],
  };
}

/** Each is either the program's own or named by its content. */
export function stageStaticFiles(publication: Publication, files: StaticFile[]): void {
  for (const { path, source } of files) {
    if (publication.needs([path], program().id))
      cpSync(source, join(publication.stagingDir, path), { recursive: true });
  }
}
