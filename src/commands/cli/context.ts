// What every command shares: where it was typed, its workspace and its reporter.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Archive, openArchive } from '../../archive/catalog/archive.ts';
import type { Sources } from '../../archive/import/import.ts';
import { Job } from '../../archive/threads/job.ts';
import { UserError } from '../../model/errors.ts';
import { refuseNonFolder } from '../../system/paths.ts';
import { openWorkspace, type Workspace } from '../../archive/workspace/workspace.ts';
import { shortPath, TerminalReporter } from './terminal.ts';

export interface Invocation {
  /** Relative paths that the user gives start here. Defaults start in the working folder. */
  typedIn: string;
  fromNpm: boolean;
}

export interface StoreOptions {
  store?: string;
  config?: string;
}

export interface SourceOptions {
  local?: boolean;
  as?: string;
}

export class CliContext {
  readonly reporter: TerminalReporter;
  readonly #invocation: Invocation;
  readonly #options: () => StoreOptions;

  constructor(invocation: Invocation, options: () => StoreOptions) {
    this.#invocation = invocation;
    this.#options = options;
    this.reporter = new TerminalReporter(invocation.typedIn);
  }

  /** A path as the user meant it. */
  path(typed: string): string {
    return resolve(this.#invocation.typedIn, typed);
  }

  /** The value of an option that names a folder to write to. */
  folder(typed: string, option: string): string {
    refuseNonFolder(this.path(typed), option);
    return this.path(typed);
  }

  /** A path as the user would type it. */
  show(path: string): string {
    return shortPath(path, this.#invocation.typedIn);
  }

  /** A command as the user would type it, on the same store. */
  command(name: string, ...args: string[]): string {
    const { store, config } = this.#options();
    const words = [
      ...args,
      ...(store ? ['--store', store] : []),
      ...(config ? ['--config', config] : []),
    ].map((word) => (/\s/.test(word) ? `"${word}"` : word));
    if (!this.#invocation.fromNpm) return ['sessionbook', name, ...words].join(' ');
    if (name !== 'build' && name !== 'serve') return ['npm run -s cli --', name, ...words].join(' ');
    return ['npm run', name, ...(words.length > 0 ? ['--', ...words] : [])].join(' ');
  }

  workspace(): Promise<Workspace> {
    const { store, config } = this.#options();
    return openWorkspace({
      storeDir: store ? this.path(store) : resolve('content'),
      settingsFile: config && this.path(config),
      folders: [this.#invocation.typedIn, process.cwd()],
    });
  }

  async withJob<Result>(work: (job: Job) => Promise<Result>): Promise<Result> {
    await using job = new Job(await this.workspace(), this.reporter);
    return await work(job);
  }

  /** For commands that only read. */
  withArchive<Result>(work: (archive: Archive, job: Job) => Promise<Result>): Promise<Result> {
    const { store } = this.#options();
    return this.withJob(async (job) => {
      if (store && !existsSync(job.workspace.storeDir))
        this.reporter.warn(`${store} does not exist, so it reads as an empty store. Check --store.`);
      return work(await openArchive(job), job);
    });
  }

  /** Undefined when the user named no logs, in which case none is read. */
  async sources(named: string[], options: SourceOptions): Promise<Sources | undefined> {
    if (named.length === 0 && !options.local) {
      if (options.as === undefined) return undefined;
      throw new UserError('--as credits the logs that are imported. Name them, or pass --local.');
    }
    if (named.includes('')) throw new UserError('A source is empty. Name a path, such as . for this folder.');
    const person = options.as?.normalize('NFC').trim();
    if (person === '') throw new UserError('--as needs a name.');
    const { localSources, READERS } = await import('../../ingest/readers/index.ts');
    const homes = options.local ? localSources(process.env) : [];
    if (named.length === 0 && homes.length === 0) {
      const places = READERS.map((reader) => reader.home(process.env)).join(', ');
      throw new UserError(
        `--local found no agent's home (it looked for ${places}). Name the folder that holds your logs instead.`,
      );
    }
    return { named: named.map((source) => this.path(source)), homes, person };
  }
}
