// What every command shares: where it was typed, its workspace and its reporter.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Archive, openArchive } from '../../archive/catalog/archive.ts';
import type { Sources } from '../../archive/import/import.ts';
import { Job } from '../../archive/threads/job.ts';
import { UserError } from '../../model/errors.ts';
import { realPath, refuseNonFolder } from '../../system/paths.ts';
import { checkoutAt } from '../../archive/projects/git.ts';
import { findStore, nearestStore, storeIn } from '../../archive/workspace/find-archive.ts';
import { joinedStores, loadPersonalSettings } from '../../archive/workspace/personal.ts';
import { temporaryFolder } from '../../archive/workspace/user-folders.ts';
import { openWorkspace, type Workspace } from '../../archive/workspace/workspace.ts';
import { plural, shortPath, TerminalReporter } from './terminal.ts';

export interface Launch {
  /** Relative paths that the user gives start here. The archive is looked for from the working folder. */
  typedIn: string;
  fromNpm: boolean;
}

export interface StoreOptions {
  command?: string;
  store?: string;
  config?: string;
}

export interface SourceOptions {
  local?: boolean;
  project?: string[];
  allProjects?: boolean;
  choose?: boolean;
  as?: string;
  json?: boolean;
  /** The command only looks, so the projects that its options name are not remembered. */
  preview?: boolean;
}

const SHOWN_IDS = 20;

/** A project's name comes from a log, and a command that holds one is there to be pasted. */
const quoted = (word: string): string =>
  /["$`!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;

export class CliContext {
  readonly reporter: TerminalReporter;
  readonly #invocation: Launch;
  readonly #options: () => StoreOptions;
  /** The command only looks, and must not leave a cache in a folder that has none. */
  leavesNoTrace = false;
  #foundStore = '';

  constructor(invocation: Launch, options: () => StoreOptions) {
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
    ].map((word) => (/^[\p{L}\p{N}_./\\:@+=-]+$/u.test(word) ? word : quoted(word)));
    if (!this.#invocation.fromNpm) return ['sessionbook', name, ...words].join(' ');
    if (name !== 'build' && name !== 'serve') return ['npm run -s cli --', name, ...words].join(' ');
    return ['npm run', name, ...(words.length > 0 ? ['--', ...words] : [])].join(' ');
  }

  /** The command that is running. */
  get commandName(): string {
    return this.#options().command ?? 'import';
  }

  extraSettingsFile(): string | undefined {
    const { config } = this.#options();
    return config && this.path(config);
  }

  /** Beside the store that was found, or in the working folder if the store was named. */
  defaultSite(): string {
    return join(this.#options().store ? process.cwd() : dirname(this.#foundStore), 'dist');
  }

  /** Where settings are looked for when there are none beside the store. */
  settingsFolders(): string[] {
    return [this.#invocation.typedIn, dirname(findStore(process.cwd()))];
  }

  namedStore(): string | undefined {
    const { store } = this.#options();
    return store && this.path(store);
  }

  /** The store that is named or near, if it is joined. With no such store, the one that was joined last. */
  async joinedStore(): Promise<string | undefined> {
    const joined = joinedStores(await loadPersonalSettings());
    const meant = this.namedStore() ?? nearestStore(process.cwd());
    return meant ? joined.find((store) => store === realPath(meant)) : joined[0];
  }

  async workspace(): Promise<Workspace> {
    const meant = this.namedStore() ?? nearestStore(process.cwd());
    const joined = meant ? undefined : await this.joinedStore();
    this.#foundStore = meant ?? joined ?? storeIn(process.cwd());
    const workspace = await openWorkspace({
      storeDir: this.#foundStore,
      settingsFile: this.extraSettingsFile(),
      folders: this.settingsFolders(),
    });
    if (this.leavesNoTrace && !existsSync(workspace.cacheDir))
      workspace.cacheDir = join(temporaryFolder(), 'cache');
    return joined ? { ...workspace, checkout: checkoutAt(this.path('.'))?.root } : workspace;
  }

  warnOfHidden({ hidden, doubtful }: Archive): void {
    for (const { id, of } of doubtful)
      this.reporter.warn(
        `${id} is hidden because it shares turns with the excluded ${of}, and the logs do not show where they began. ` +
          `If it is a fork, remove it too. To show it again, remove the other and take that off exclude.sessions.`,
      );
    if (hidden.length === 0) return;
    const which = hidden.length > SHOWN_IDS ? `the first ${SHOWN_IDS}` : hidden.length > 1 ? 'them' : 'it';
    this.reporter.warn(
      `The store still holds ${plural(hidden.length, 'excluded or #private session')}, which git would commit. ` +
        `Delete ${which} with: ${this.command('remove', ...hidden.slice(0, SHOWN_IDS))}`,
    );
  }

  whyEmpty({ hidden }: Archive): string {
    return hidden.length > 0
      ? 'Every stored session is excluded or #private.'
      : `No sessions yet. Add yours with: ${this.command('import', '--local')}`;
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
      else if (!existsSync(job.workspace.storeDir) && !nearestStore(process.cwd()))
        this.reporter.info(
          'There is no archive here or above. If you have one, name its store with --store.',
        );
      const archive = await openArchive(job);
      this.warnOfHidden(archive);
      return work(archive, job);
    });
  }

  /** Undefined when the user named no logs, in which case none is read. */
  async sources(named: string[], options: SourceOptions): Promise<Sources | undefined> {
    if (!options.local && (options.project || options.allProjects || options.choose))
      throw new UserError(
        'Projects are chosen among the logs of --local. Add it, or name only the logs that you want.',
      );
    if (named.length === 0 && !options.local) {
      if (options.as === undefined) return undefined;
      throw new UserError('--as credits the logs that are imported. Name them, or pass --local.');
    }
    if (named.includes('')) throw new UserError('A source is empty. Name a path, such as . for this folder.');
    const person = options.as?.normalize('NFC').trim();
    if (person === '') throw new UserError('--as needs a name.');
    const { localSources, standardHomes } = await import('../../ingest/readers/index.ts');
    const homes = options.local ? localSources(process.env) : [];
    if (named.length === 0 && homes.length === 0) {
      const places = standardHomes(process.env).join(', ');
      throw new UserError(
        `--local found no agent's home (it looked for ${places}). Name the folder that holds your logs instead.`,
      );
    }
    const own = options.local ? (await this.workspace()).membership.person : undefined;
    const sources = { named: named.map((source) => this.path(source)), homes, person: person ?? own };
    if (homes.length === 0) return sources;
    const { chooseProjects } = await import('./choose.ts');
    const choosing = { homes, options, hasNamed: named.length > 0 };
    return { ...sources, chosen: await this.withJob((job) => chooseProjects(this, job, choosing)) };
  }
}
