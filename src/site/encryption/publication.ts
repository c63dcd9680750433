// An encrypted site, behind the interface of a plain one. What is staged as plain text waits in the cache, and the
// site's folder is only ever given sealed files and disguised names, so a build that is killed leaks nothing.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import { hashOf, makeFolder } from '../../system/files.ts';
import type { Publication } from '../publish/publication.ts';
import { holdsDoors } from '../publish/hosts.ts';
import { Cipher } from './cipher.ts';
import { doorAt, hasOpaqueId, publicFiles } from './doors.ts';
import { type SiteKey, siteKey } from './key.ts';
import { FORMAT, type Lock, storedPath } from './layout.ts';
import { Sealer, type Sealing } from './seal.ts';

class EncryptedPublication implements Publication {
  readonly stagingDir: string;
  readonly sealing: Sealing;
  readonly #site: Publication;
  readonly #cipher: Cipher;
  readonly #lock: Lock;
  /** The sessions that have a door at their own address. */
  readonly #doors: string[];

  /** Only while holding the store's lock. */
  constructor(site: Publication, { workspace, families }: Archive, { key, salt }: SiteKey) {
    this.#site = site;
    this.#cipher = new Cipher(key);
    this.#lock = { format: FORMAT, salt, check: this.#cipher.disguise('check') };
    const sessions = families.flatMap(({ members }) => members);
    this.#doors = holdsDoors(workspace.settings.host, sessions.length)
      ? sessions.filter(hasOpaqueId).map(({ id }) => id)
      : [];
    this.sealing = { key, stagingDir: site.stagingDir };
    this.stagingDir = join(workspace.cacheDir, 'unsealed');
    this[Symbol.dispose]();
    makeFolder(this.stagingDir);
  }

  #siteKey(key: string): string {
    return this.#cipher.disguise('version', `${key} ${this.#doors.length}`);
  }

  isCurrent(key: string): boolean {
    return this.#site.isCurrent(this.#siteKey(key));
  }

  /** The paths go into the key, or the manifest would show which files have the same content. */
  needs(paths: string[], key: string): boolean {
    const stored = paths.map((path) => storedPath(this.#cipher, path));
    return this.#site.needs(stored, this.#cipher.disguise('version', JSON.stringify([paths, key])));
  }

  #stagePublic(piece: string, key: string, path: string, content: string | Uint8Array): void {
    if (!this.#site.needs([piece], key)) return;
    const target = join(this.#site.stagingDir, path);
    makeFolder(dirname(target));
    writeFileSync(target, content);
  }

  async commit(key: string, base: string): Promise<void> {
    const sealer = new Sealer(this.sealing);
    for (const entry of readdirSync(this.stagingDir, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const file = join(entry.parentPath, entry.name);
      await sealer.stageFile(relative(this.stagingDir, file).replaceAll(sep, '/'), readFileSync(file));
    }
    const door = doorAt(2);
    const doorKey = hashOf(door);
    for (const id of this.#doors)
      this.#stagePublic(`sessions/${id}`, doorKey, `sessions/${id}/index.html`, door);
    for (const { path, content } of publicFiles(this.#lock))
      this.#stagePublic(path, hashOf(content), path, content);
    await this.#site.commit(this.#siteKey(key), base);
  }

  [Symbol.dispose](): void {
    rmSync(this.stagingDir, { recursive: true, force: true });
  }
}

export const openEncrypted = async (
  site: Publication,
  archive: Archive,
  outDir: string,
  passphrase: string,
): Promise<Publication & Disposable> =>
  new EncryptedPublication(site, archive, await siteKey(passphrase, archive, outDir));
