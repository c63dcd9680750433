// Walks sources, and remembers what each file holds.
import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join, sep } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { toLogFile } from './files.ts';
import { identifyFile, type Findings, type FoundLog } from './identify.ts';
import type { Problem, Reader } from './reader.ts';

/** By path: what a file held when it last had this stamp. Plain JSON, to be kept between runs. */
export type IdentityMemo = Map<string, Findings & { stamp: string }>;

export interface Scan {
  readers: Reader[];
  memo: IdentityMemo;
  report(problem: Problem): void;
}

// Credentials are not even looked into, whether or not their folder is recognised as a home.
const SKIPPED =
  /^(node_modules|\.git|\.ssh|\.env(\..*)?|(\.|gemini-)credentials\.\w+|(mcp-)?auth\.json|oauth_creds\.json|.*-oauth-tokens\.json)$/;
const OWN_FOLDER_MARK = '.sessionbook.json';

/** The logs in a file or under a folder, by their real paths and in a stable order. */
export function scanPath(source: string, scan: Scan, maxDepth: number = Infinity): FoundLog[] {
  const logs: FoundLog[] = [];
  const visited = new Set<string>();
  const pending = [{ path: source, isReal: false, depth: 0 }];
  for (const entry of pending) {
    try {
      const path = entry.isReal ? entry.path : realpathSync.native(entry.path);
      if (visited.has(path)) continue;
      visited.add(path);
      const stats = statSync(path);
      if (stats.isDirectory()) {
        if (entry.depth === maxDepth) continue;
        const prefix = join(path, sep);
        for (const child of childrenOf(path, scan.readers)) {
          pending.push({
            path: prefix + child.name,
            isReal: !child.isSymbolicLink(),
            depth: entry.depth + 1,
          });
        }
      } else if (stats.isFile()) {
        const file = toLogFile(path, stats);
        let findings = scan.memo.get(path);
        if (findings?.stamp !== file.stamp) {
          findings = { stamp: file.stamp, ...identifyFile(file, scan.readers) };
          scan.memo.set(path, findings);
        }
        for (const log of findings.logs) logs.push(log);
        for (const problem of findings.problems) scan.report(problem);
      }
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A dangling or circular link, or a file deleted meanwhile, holds no log and needs no warning.
      if (code === 'ENOENT' || code === 'ELOOP' || code === 'ENOTDIR') continue;
      const message = `Could not be read (${code ?? messageOf(error)}). If it holds logs, check its permissions.`;
      scan.report({ severity: 'damage', file: entry.path, message });
    }
  }
  return logs;
}

function childrenOf(folder: string, readers: Reader[]): Dirent[] {
  const children = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  const names = children.map(({ name }) => name);
  if (names.includes(OWN_FOLDER_MARK)) return [];
  const homes = readers
    .map((reader) => reader.logFolders?.(folder, names))
    .filter((home) => home !== undefined);
  const allowed = new Set(homes.flat());
  return children.filter(({ name }) => !SKIPPED.test(name) && (homes.length === 0 || allowed.has(name)));
}
