// Gives the engine a log to read for a session, with the events that DSH has not saved yet.
import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Context, type LoadedSession, service, type SessionEvent, type SessionHeader } from './dsh.ts';

const parentOf = ({ origin, parentSession }: SessionHeader): string | undefined =>
  origin === 'subagent' ? parentSession : undefined;

/** The session and every subagent below it. */
function familyOf(id: string, headers: SessionHeader[]): Set<string> {
  const children = Map.groupBy(headers, parentOf);
  const family = new Set([id]);
  for (const member of family) for (const child of children.get(member) ?? []) family.add(child.id);
  return family;
}

export class Logs {
  readonly #ctx: Context;
  readonly #revisions = new Map<string, number>();
  readonly #headers = new Map<string, SessionHeader>();
  readonly #snapshots = new Map<string, { revision: number; path: Promise<string> }>();
  #scratch: Promise<string> | undefined;

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  /** Runs for every event of every session, so it only counts. */
  note({ header }: LoadedSession, { type }: SessionEvent): void {
    if (type === 'assistant/chunk') return;
    this.#headers.set(header.id, header);
    const line = new Set([header.id]);
    for (const id of line) {
      this.#revisions.set(id, this.revisionOf(id) + 1);
      const parent = parentOf(this.#headers.get(id) ?? { id });
      if (parent) line.add(parent);
    }
  }

  revisionOf(id: string): number {
    return this.#revisions.get(id) ?? 0;
  }

  /** Newest first. */
  async list(): Promise<SessionHeader[]> {
    const headers = (await service(this.#ctx, 'sessionQuery').listSessions()).map(({ header }) => header);
    for (const header of headers) this.#headers.set(header.id, header);
    return headers;
  }

  async #headerOf(id: string): Promise<SessionHeader> {
    const known = service(this.#ctx, 'sessions').get(id)?.header ?? this.#headers.get(id);
    const header = known ?? (await this.list()).find((each) => each.id === id);
    if (!header) throw new Error('DSH no longer has this session.');
    return header;
  }

  /** Saves the session and its subagents. Undefined where DSH keeps no log file, or does not tell where. */
  async flush(id: string): Promise<string | undefined> {
    const sessions = service(this.#ctx, 'sessions');
    const loaded = sessions.list();
    const family = familyOf(id, [...this.#headers.values()]);
    await Promise.all(loaded.filter((each) => family.has(each.id)).map((each) => sessions.flush(each)));
    const persistence = this.#ctx.get('sessionPersistence');
    const location =
      persistence?.locate?.(await this.#headerOf(id)) ?? (await persistence?.stat?.(id))?.location;
    return location && /\.jsonl(\.zstd)?$/.test(location.path) ? location.path : undefined;
  }

  async logOf(id: string): Promise<{ path: string; cwd?: string }> {
    const { cwd } = await this.#headerOf(id);
    return { cwd, path: (await this.flush(id)) ?? (await this.#snapshotFamily(id)) };
  }

  async #snapshotFamily(id: string): Promise<string> {
    const last = this.#snapshots.get(id);
    const members = last?.revision === this.revisionOf(id) ? [id] : familyOf(id, await this.list());
    const [path] = await Promise.all([...members].map((member) => this.#snapshot(member)));
    return path!;
  }

  #snapshot(id: string): Promise<string> {
    const [last, revision] = [this.#snapshots.get(id), this.revisionOf(id)];
    if (last?.revision === revision) return last.path;
    const path = this.#writeSnapshot(id);
    this.#snapshots.set(id, { revision, path });
    path.catch(() => this.#snapshots.delete(id));
    return path;
  }

  /** In DSH's own layout, in a folder that only this user can read. Line by line, so that DSH goes on between them. */
  async #writeSnapshot(id: string): Promise<string> {
    this.#scratch ??= mkdtemp(join(tmpdir(), 'sessionbook-'));
    const path = join(await this.#scratch, 'logs', encodeURIComponent(id), 'session.jsonl');
    const draft = join(await this.#scratch, randomUUID());
    const { session, events } = await service(this.#ctx, 'sessionQuery').readSession(id);
    const lines = [{ type: 'session', ...session }, ...events]
      .values()
      .map((row) => `${JSON.stringify(row)}\n`);
    await Promise.all([mkdir(dirname(path), { recursive: true }), writeFile(draft, lines)]);
    await rename(draft, path);
    return path;
  }

  async close(): Promise<void> {
    if (this.#scratch) await rm(await this.#scratch, { recursive: true, force: true });
  }
}
