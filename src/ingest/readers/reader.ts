// The boundary between an agent's log format and the rest of Sessionbook.
import type { Session } from '../../model/session.ts';

/** A file on disk, or a member of a ZIP. Plain data, so that it can be cached and sent to a worker. */
export interface LogFile {
  path: string;
  /** The name inside the ZIP at `path`, or the session's id in the database there. */
  member?: string;
  size: number;
  /** Changes whenever the content may have. */
  stamp: string;
  /** Set for a glance: the log is read as if it ended after this many lines. */
  firstLines?: number;
}

/** A line of a log: a JSON object, or the reason it is not one. */
export type LogLine = { line: number; record: Record<string, unknown> } | { line: number; damage: string };

export interface Problem {
  /** `damage` is a log that was not read whole, and fails a `--strict` run; a `note` does not. */
  severity: 'damage' | 'note';
  file: string;
  line?: number;
  /** The cause and the next step. Never quotes the log, which is not redacted yet. */
  message: string;
}

export interface IdentifiedLog<Identity> {
  file: LogFile;
  identity: Identity;
}

/** The logs of one session and its subagents: read, redacted and stored together. Plain data. */
export interface LogGroup<Plan = unknown> {
  agent: string;
  /** Every file whose change calls for reading the group again; the main log first. */
  files: LogFile[];
  /** Whatever else `read` needs. A change here also calls for reading again. */
  plan: Plan;
  /** Its file holds other projects too, so it gets no more than a glance until its project is chosen. */
  sharesFile?: true;
}

/** What a reader may do besides returning sessions. */
export interface ReadContext {
  report(problem: Problem): void;
  /** Keeps an image, and returns its name for `Image.media`; undefined unless it is PNG, JPEG, GIF or WebP. */
  keepImage(bytes: Uint8Array): string | undefined;
}

export interface Reader<Identity = unknown, Plan = unknown> {
  agent: string;
  name: string;
  /** For `--local`: the agent's standard home, then any other place where a setting may have put its logs. */
  homes?(env: NodeJS.ProcessEnv): (string | undefined)[];
  /** If the folder is this agent's home, the only subfolders to look in: a home also holds credentials. */
  logFolders?(folder: string, names: string[]): string[] | undefined;
  /** Recognises a log by its first lines, reading no more than it needs. The result is cached as JSON. */
  identify(lines: Iterable<LogLine>, file: LogFile): Identity | undefined;
  /** The same for an SQLite file. */
  identifyDatabase?(file: LogFile): Identity | undefined;
  /** For a log named on its own: its subagents' logs. `scan` lists this agent's logs down to `depth`. */
  relatives?(
    log: IdentifiedLog<Identity>,
    scan: (path: string, depth?: number) => IdentifiedLog<Identity>[],
  ): IdentifiedLog<Identity>[];
  /** Sorts all of this agent's logs into groups, leaving out outdated copies. */
  discover(logs: IdentifiedLog<Identity>[], report: (problem: Problem) => void): LogGroup<Plan>[];
  /** Asked when only the plan has changed. False spares reading the group again. */
  usesPlan?(group: LogGroup<Plan>): boolean;
  /** Never shortens text: a secret cut in half would escape the redactor. */
  read(group: LogGroup<Plan>, context: ReadContext): Session[];
}
