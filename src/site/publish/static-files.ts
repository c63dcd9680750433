// What a site holds besides generated text: the program's assets, the user's theme, and images from logs.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import type { CompiledComponents } from '../../archive/components/compile.ts';
import { namesIn } from '../../system/files.ts';
import type { Note } from '../../archive/notes/note.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { mediaPath } from '../../archive/store/layout.ts';
import { hasImage } from '../../archive/store/media.ts';
import { LIB_DIR, PACKAGE_DIR, program } from '../../system/program.ts';
import { type StaticFile, themeFile } from '../../archive/workspace/theme.ts';
import type { Publication } from './publication.ts';

/** The site as its pages see it, and the files that they may refer to. */
export function describeSite(
  { workspace, families }: Archive,
  features: Pick<Site, 'hasSearch' | 'isEncrypted'>,
  notes: Note[],
  components: CompiledComponents | undefined,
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
      ...features,
      hasNotes: notes.length > 0,
      pauseCeiling: replay.pauseCeiling,
      demo: workspace.demo,
      logo: logo?.path,
      stylesheet: stylesheet?.path,
      components: components && { key: components.key, script: components.script?.path },
    },
    files: [
      { path: 'assets', source: join(LIB_DIR, 'assets') },
      ...namesIn(publicDir).map((name) => ({ path: name, source: join(publicDir, name) })),
      ...[logo, stylesheet, components?.script].flatMap((file) => file ?? []),
      ...notes.flatMap(({ images }) => images),
      ...[...media]
        .filter((name) => hasImage(workspace.storeDir, name))
        .map((name) => ({ path: `media/${name}`, source: mediaPath(workspace.storeDir, name) })),
    ],
  };
}

/** The program's id is enough of a key: each file is the program's own, or has a hash in its name. */
export function stageStaticFiles(publication: Publication, files: StaticFile[]): void {
  for (const { path, source } of files) {
    if (publication.needs([path], program().id))
      cpSync(source, join(publication.stagingDir, path), { recursive: true });
  }
}
