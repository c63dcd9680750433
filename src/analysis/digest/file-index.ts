// Every file that any session touched. Pure, and free of Node and zod: the browser uses it too.
import type { HistorySource } from './history.ts';

/** The same path in two projects is two files. */
export interface FileEntry {
  project: string;
  path: string;
  /** Applied edits. Inferred ones, failed ones and reads do not count. */
  changes: number;
  /** How many sessions changed it. */
  sessions: number;
  /** Of the last change, or else of the last touch; 0 where the log has no time. */
  time: number;
}

const byRecency = (a: FileEntry, b: FileEntry): number =>
  Math.sign(b.changes) - Math.sign(a.changes) || b.time - a.time;

/** Changed files first, then those that were only read or tried; each newest first. */
export function indexFiles(sources: HistorySource[]): FileEntry[] {
  const projects = new Map<string, Map<string, FileEntry>>();
  for (const { summary, work } of sources) {
    const { project, startedAt = 0 } = summary;
    const entries = projects.get(project) ?? new Map<string, FileEntry>();
    projects.set(project, entries);
    for (const [path, touches] of work?.files ?? []) {
      let entry = entries.get(path);
      if (!entry) entries.set(path, (entry = { project, path, changes: 0, sessions: 0, time: 0 }));
      const before = entry.changes;
      for (const touch of touches) {
        const time = touch[3] * 1000 || startedAt;
        if (touch[0] === 'change') entry.time = entry.changes++ > 0 ? Math.max(entry.time, time) : time;
        else if (entry.changes === 0) entry.time = Math.max(entry.time, time);
      }
      if (entry.changes > before) entry.sessions++;
    }
  }
  return [...projects.values()].flatMap((entries) => [...entries.values()]).sort(byRecency);
}

const comparable = (path: string): string => path.normalize('NFC').replaceAll('\\', '/').toLowerCase();

/**
 * The files whose path holds every word of the query. Paths that equal the query, or end in it, come first.
 * A path pasted with the folders above the project finds its file too.
 */
export function findFiles(files: FileEntry[], query: string): FileEntry[] {
  const wanted = comparable(query.trim()).replace(/^(\.\/)+/, '');
  if (!wanted) return files;
  const words = wanted.split(/\s+/);
  const ranks: [named: FileEntry[], inName: FileEntry[], inFolder: FileEntry[], below: FileEntry[]] = [
    [],
    [],
    [],
    [],
  ];
  for (const file of files) {
    const path = comparable(file.path);
    if (path === wanted || path.endsWith(`/${wanted}`)) ranks[0].push(file);
    else if (words.every((word) => path.includes(word)))
      ranks[path.includes(words.at(-1) ?? '', path.lastIndexOf('/')) ? 1 : 2].push(file);
    else if (wanted.endsWith(`/${path}`)) ranks[3].push(file);
  }
  const found = ranks.slice(0, 3).flat();
  return found.length > 0 ? found : ranks[3].sort((a, b) => b.path.length - a.path.length);
}
