// Replaces a site piece by piece. New pieces wait in a staging folder until all are ready, so a build
// that fails changes nothing, and the manifest lets the next build finish one that was killed.
import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { isInside, makeFolder, namesIn, readText, writeAtomically, rename } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import { LOCK_FILE } from '../encryption/layout.ts';
import type { Sealing } from '../encryption/seal.ts';

export const MANIFEST = '.sessionbook.json';
export const LOCK = '.sessionbook.lock';
const STAGING = '.sessionbook-staging';

/** A file or folder that is replaced as a whole: what it was made from, and its size to notice tampering. */
type ManifestEntry = [key: string, size: number];

interface Manifest {
  /** What the whole site was made from; empty while it is being replaced. */
  key: string;
  base: string;
  pieces: Record<string, ManifestEntry>;
}

const UNFINISHED: ManifestEntry = ['', -1];

/** Has no empty name, and none that is `.` or `..`. */
const leadsDown = (path: string): boolean => !/(?:^|[\\/])\.{0,2}(?:[\\/]|$)/.test(path);

export function readManifest(outDir: string): Manifest | undefined {
  const file = join(outDir, MANIFEST);
  if (!existsSync(file)) return undefined;
  try {
    const manifest = JSON.parse(readText(file)) as Manifest;
    if (Object.keys(manifest.pieces).every(leadsDown)) return manifest;
  } catch {
    // Reported below, like a manifest that points outside the site.
  }
  throw new UserError(
    `${file} is damaged, so it is unclear which files are Sessionbook's. Delete ${outDir} and build again.`,
  );
}

export const isEncryptedSite = (outDir: string): boolean => LOCK_FILE in (readManifest(outDir)?.pieces ?? {});

/** Refuses a folder in which a build could destroy something. */
export function checkOutDir(outDir: string, precious: string[]): void {
  const out = realPath(outDir);
  const endangered = precious.find((path) => isInside(realPath(path), out));
  if (endangered)
    throw new UserError(
      `The site cannot go into ${outDir}, which holds ${endangered}. Choose another folder with --out.`,
    );
  if (!existsSync(out) || existsSync(join(out, MANIFEST))) return;
  if (
    !statSync(out).isDirectory() ||
    readdirSync(out).some((name) => name !== LOCK && !name.startsWith(MANIFEST))
  ) {
    throw new UserError(
      `${outDir} is not empty, and Sessionbook did not create it. Choose a new or empty folder with --out.`,
    );
  }
}

/** Bytes of a file, or entries of a folder. */
function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory() ? readdirSync(path).length : (stats?.size ?? NaN);
}

/** A site that is being replaced. */
export interface Publication {
  /** New pieces are written here, at their path in the site. */
  readonly stagingDir: string;
  /** In an encrypted site, how to stage a session's files instead. */
  readonly sealing?: Sealing;
  /** Whether the site is whole, and was made from `key`. */
  isCurrent(key: string): boolean;
  /**
   * Makes the pieces part of the new site. True if they have to be written to the staging folder,
   * and false if the published ones were made from the same `key`.
   */
  needs(paths: string[], key: string): boolean;
  /** Moves pieces into place in the order they were asked for, so ask for a page after what it loads. */
  commit(key: string, base: string): Promise<void>;
}

export class SiteFolder implements Publication {
  readonly stagingDir: string;
  readonly #outDir: string;
  readonly #previous: Manifest;
  readonly #kept = new Map<string, ManifestEntry>();
  readonly #staged = new Map<string, string>();

  /** Only while holding the folder's lock. */
  constructor(outDir: string) {
    this.#outDir = outDir;
    this.stagingDir = join(outDir, STAGING);
    const previous = readManifest(outDir);
    this.#previous = previous ?? { key: '', base: '/', pieces: {} };
    if (!previous) this.#writeManifest(this.#previous);
    this.#clearStaging();
  }

  #isIntact(path: string, [, size]: ManifestEntry): boolean {
    return sizeOf(join(this.#outDir, path)) === size;
  }

  isCurrent(key: string): boolean {
    return (
      this.#previous.key === key &&
      Object.entries(this.#previous.pieces).every((piece) => this.#isIntact(...piece))
    );
  }

  needs(paths: string[], key: string): boolean {
    const published = paths.map((path) => [path, this.#previous.pieces[path] ?? UNFINISHED] as const);
    const isFresh = published.every(([path, piece]) => piece[0] === key && this.#isIntact(path, piece));
    for (const [path, piece] of published) {
      if (isFresh) this.#kept.set(path, piece);
      else this.#staged.set(path, key);
    }
    return !isFresh;
  }

  async commit(key: string, base: string): Promise<void> {
    const kept = Object.fromEntries(this.#kept);
    const changing = [...Object.keys(this.#previous.pieces), ...this.#staged.keys()].filter(
      (path) => !this.#kept.has(path),
    );
    this.#writeManifest({
      key: '',
      base,
      pieces: { ...kept, ...Object.fromEntries(changing.map((path) => [path, UNFINISHED])) },
    });

    const pieces = new Map(this.#kept);
    for (const [path, pieceKey] of this.#staged) {
      pieces.set(path, [pieceKey, sizeOf(join(this.stagingDir, path))]);
      this.#replace(path);
    }
    for (const path of changing) if (!pieces.has(path)) this.#delete(path);
    this.#writeManifest({
      key,
      base,
      pieces: Object.fromEntries([...pieces].sort(([a], [b]) => (a < b ? -1 : 1))),
    });
  }

  #replace(path: string): void {
    const [staged, target] = [join(this.stagingDir, path), join(this.#outDir, path)];
    makeFolder(dirname(target));
    if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
      // File by file, so that the page is never absent, not even for a moment.
      const fresh = new Set(namesIn(staged));
      const stale = namesIn(target).filter((name) => !fresh.has(name));
      for (const name of fresh) this.#replace(`${path}/${name}`);
      for (const name of stale) rmSync(join(target, name), { recursive: true });
    } else {
      rename(staged, target);
    }
  }

  #delete(path: string): void {
    rmSync(join(this.#outDir, path), { recursive: true, force: true });
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
      const absolute = join(this.#outDir, folder);
      if (sizeOf(absolute) !== 0) return;
      rmdirSync(absolute);
    }
  }

  #writeManifest(manifest: Manifest): void {
    writeAtomically(join(this.#outDir, MANIFEST), JSON.stringify(manifest));
  }

  #clearStaging(): void {
    const leftovers = namesIn(this.#outDir).filter(
      (name) => name === STAGING || name.startsWith(`${MANIFEST}.`),
    );
    for (const name of leftovers) rmSync(join(this.#outDir, name), { recursive: true, force: true });
  }

  [Symbol.dispose](): void {
    this.#clearStaging();
  }
}
