// The whole pipeline: logs, store, site.
import { join } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import { UserError } from '../../model/errors.ts';
import { isInside, namesIn } from '../../system/files.ts';
import { isEmptyStore, refuseNewerStore } from '../../archive/store/layout.ts';
import { realPath } from '../../system/paths.ts';
import { PACKAGE_DIR } from '../../system/program.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import type { ImportReport, Sources } from '../../archive/import/import.ts';
import { Job, type Reporter } from '../../archive/threads/job.ts';
import { checkOutDir, isEncryptedSite, readManifest } from './publication.ts';
import { buildSite, type SiteOptions, type SiteReport } from './site.ts';
import { updateStore, withStoreLock } from '../../archive/import/update-store.ts';

export interface BuildResult extends SiteReport {
  archive: Archive;
  report: ImportReport;
}

const DEMO_DIR = join(PACKAGE_DIR, 'demo');

/** The demo has a store of its own in the cache, and takes only the look from the user's settings. */
function demoOf(workspace: Workspace): [Workspace, Sources[]] {
  const cacheDir = join(workspace.cacheDir, 'demo');
  const settings = {
    ...workspace.settings,
    summaries: undefined,
    exclude: { projects: [], sessions: [], people: [] },
  };
  const logsDir = join(DEMO_DIR, 'logs');
  return [
    {
      ...workspace,
      settings,
      cacheDir,
      storeDir: join(cacheDir, 'content'),
      notesDir: join(DEMO_DIR, 'notes'),
      demo: true,
    },
    namesIn(logsDir).map((person) => ({ named: [join(logsDir, person)], homes: [], person })),
  ];
}

/** An empty store beside a real site is more likely a slip in `--store` than a wish for the demo. */
function refuseToReplaceSite(outDir: string, storeDir: string, demo: Archive): void {
  const invented = new Set(demo.families.flatMap(({ members }) => members.map(({ id }) => `sessions/${id}`)));
  const pages = Object.keys(readManifest(outDir)?.pieces ?? {}).filter((path) =>
    /^sessions\/[^./]+$/.test(path),
  );
  // A large encrypted site does not show which sessions it has.
  const isReal = pages.length > 0 ? pages.some((path) => !invented.has(path)) : isEncryptedSite(outDir);
  if (!isReal) return;
  throw new UserError(
    `The store ${storeDir} is empty or missing, and the demo would replace the sessions in ${outDir}. ` +
      'Check --store, or build the demo into another folder with --out.',
  );
}

/** With no `sources`, publishes what the store holds, or the demo if it holds nothing. */
export async function build(
  own: Workspace,
  sources: Sources | undefined,
  options: SiteOptions,
  reporter: Reporter,
): Promise<BuildResult> {
  checkOutDir(options.outDir, [
    own.storeDir,
    own.cacheDir,
    PACKAGE_DIR,
    ...(sources ? [...sources.named, ...sources.homes] : []),
  ]);
  if (isInside(realPath(options.outDir), realPath(own.storeDir))) {
    throw new UserError(
      `The site cannot go inside the store, ${own.storeDir}. Choose another folder with --out.`,
    );
  }
  refuseNewerStore(own.storeDir);
  const showsDemo = !sources && isEmptyStore(own.storeDir) && namesIn(own.notesDir).length === 0;
  const [workspace, imports] = showsDemo ? demoOf(own) : [own, sources ? [sources] : []];

  await using job = new Job(workspace, reporter);
  return await withStoreLock(job, async () => {
    const { archive, report } = await updateStore(job, imports);
    if (showsDemo) refuseToReplaceSite(options.outDir, own.storeDir, archive);
    return { archive, report, ...(await buildSite(job, archive, options)) };
  });
}
