// The part of the archive that the server may show, kept up to date with the store and the settings.
import { addAbortListener } from 'node:events';
import { join } from 'node:path';
import { type Archive, archiveOf } from '../../archive/catalog/archive.ts';
import { Records } from '../../archive/catalog/records.ts';
import { updateDigests } from '../../archive/catalog/digests.ts';
import { storedSource } from '../../archive/export/sources.ts';
import type { Inquiry } from '../../archive/provenance/inquiry.ts';
import { Job, type Reporter } from '../../archive/threads/job.ts';
import { openSearch, type SearchResponse } from '../../archive/search-index/search.ts';
import type { Digest } from '../../analysis/digest/digest.ts';
import { UserError } from '../../model/errors.ts';
import { keyOf, stampOf } from '../../system/files.ts';
import { listLabelFiles } from '../../archive/store/labels.ts';
import { listSessionFiles, markNames } from '../../archive/store/layout.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { projectAt } from '../../archive/projects/project-at.ts';
import type { SessionOpener } from './tool.ts';

/** Set by whoever starts the server. No tool can change it. */
export interface Reach {
  folder: string;
  project?: string;
  allProjects?: boolean;
}

/** Everything on it is already limited to the project. */
export interface ReachableArchive extends SessionOpener {
  /** Undefined when every project is in reach. */
  project?: string;
  archive: Archive;
  inquiry: Inquiry;
  digests(): Promise<Digest[]>;
  search(query: string, limit: number): Promise<SearchResponse>;
}

/** A session that has gone quiet stops running without any file changing. */
const RUNNING_RECHECK_MS = 60_000;

function stateOf(workspace: Workspace): string {
  const { storeDir } = workspace;
  const files = listSessionFiles(storeDir).map((file) => file + stampOf(join(storeDir, file)));
  return keyOf(workspace, files, markNames(storeDir), listLabelFiles(storeDir));
}

async function openShelf(job: Job, reach: Reach): Promise<ReachableArchive> {
  const records = await Records.open(job);
  const whole = archiveOf(job, records);
  const names = whole.families.map(({ members }) => members[0].project);
  const named = names.find((name) => name.toLowerCase() === reach.project?.toLowerCase()) ?? reach.project;
  const project = reach.allProjects
    ? undefined
    : (named ?? projectAt(reach.folder, job.workspace, records.all()));
  const families = whole.families.filter((_, index) => project === undefined || names[index] === project);
  const ids = new Set(families.flatMap(({ members }) => members.map(({ id }) => id)));
  // The caches are shared with builds, so they are kept for the whole archive.
  const search = openSearch(job, whole);
  const archive = { ...whole, families };
  let digests: Digest[] | undefined;
  return {
    project,
    archive,
    inquiry: {
      job,
      folder: reach.folder,
      families,
      projectAt: (root) => project ?? projectAt(root, job.workspace, records.all()),
    },
    open: (reference) => storedSource(archive, reference),
    digests: async () =>
      (digests ??= (await updateDigests(job, whole)).filter(({ summary }) => ids.has(summary.id))),
    search: (query, limit) => search.search(query, { limit, project }),
  };
}

function refuseEmpty({ project, archive }: ReachableArchive): void {
  if (archive.families.length > 0) return;
  const scope = project === undefined ? '' : ` of the project ${JSON.stringify(project)}`;
  throw new UserError(
    `The archive has no sessions${scope}. The user can add some with \`sessionbook import --local\`, ` +
      'or start this server with another --store, with --project NAME or with --all-projects.',
  );
}

export class Library {
  readonly #workspace: () => Promise<Workspace>;
  readonly #reporter: Reporter;
  readonly #reach: Reach;
  #open: { state: string; until: number; shelf: ReachableArchive } | undefined;
  #job: Job | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(workspace: () => Promise<Workspace>, reporter: Reporter, reach: Reach) {
    this.#workspace = workspace;
    this.#reporter = reporter;
    this.#reach = reach;
  }

  /** Calls take turns, so that none has its shelf replaced under it. */
  read<Result>(
    signal: AbortSignal,
    work: (shelf: ReachableArchive) => Result | Promise<Result>,
  ): Promise<Result> {
    const result = this.#queue.then(async () => {
      signal.throwIfAborted();
      using _listener = addAbortListener(signal, () => this.#job?.cancel());
      const shelf = await this.#current();
      refuseEmpty(shelf);
      signal.throwIfAborted();
      return await work(shelf);
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #current(): Promise<ReachableArchive> {
    const workspace = await this.#workspace();
    const state = stateOf(workspace);
    if (this.#open?.state === state && !this.#job?.isCancelled && Date.now() < this.#open.until)
      return this.#open.shelf;
    await this.#release();
    this.#job = new Job(workspace, this.#reporter);
    const shelf = await openShelf(this.#job, this.#reach);
    const isRunning = shelf.archive.families.some(({ members }) => members.some(({ running }) => running));
    this.#open = { state, shelf, until: isRunning ? Date.now() + RUNNING_RECHECK_MS : Infinity };
    return shelf;
  }

  async #release(): Promise<void> {
    await this.#job?.[Symbol.asyncDispose]();
    this.#open = this.#job = undefined;
  }

  async close(): Promise<void> {
    await this.#queue;
    await this.#release();
  }
}
