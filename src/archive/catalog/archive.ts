import { join } from 'node:path';
import type { Job } from '../threads/job.ts';
import { UserError } from '../../model/errors.ts';
import type { SessionTree } from '../../model/session.ts';
import { subtrees } from '../../model/walk.ts';
import { projectAt } from '../projects/project-at.ts';
import { settingsSchema } from '../workspace/settings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { buildCatalog, type Family, groupFamilies, type Member } from './catalog.ts';
import { readLabels } from './labels.ts';
import { repeatersAmong } from './listed-sessions.ts';
import { loadFamily } from './load.ts';
import { removedIds } from '../store/layout.ts';
import type { StoredRecord } from './record.ts';
import { Records } from './records.ts';

/** The sessions that a store publishes under its settings. */
export interface Archive {
  workspace: Workspace;
  /** Oldest first. */
  families: Family[];
  /** The ids of sessions that are hidden, but whose files are still in the store. Their subagents are not listed. */
  hidden: string[];
  /** Hidden for sharing turns with the excluded session `of`, which may have copied them. Not among `hidden`. */
  doubtful: { id: string; of: string }[];
  /** The project that `latest` is taken from, if not from all. */
  projectHere?: () => string;
}

export function archiveOf(job: Job, records: Records): Archive {
  for (const { file, damage } of records.damaged()) {
    job.reporter.problem({
      severity: 'damage',
      file: join(job.workspace.storeDir, file),
      message: `Left out, because ${damage}. Restore the file from git, or import its log again.`,
    });
  }
  records.save();
  const { workspace } = job;
  const stored = records.all();
  const families = buildCatalog(workspace, stored, Date.now(), readLabels(job));
  const { checkout } = workspace;
  const projectHere = checkout ? () => projectAt(checkout, workspace, stored) : undefined;
  return { workspace, families, ...findHidden(workspace, stored, families), projectHere };
}

function findHidden(
  workspace: Workspace,
  stored: StoredRecord[],
  families: Family[],
): Pick<Archive, 'hidden' | 'doubtful'> {
  const shown = new Set(families.flatMap(({ members }) => members.map(({ id }) => id)));
  const removed = removedIds(workspace.storeDir);
  const tops = groupFamilies(stored.filter(({ id }) => !shown.has(id))).flatMap(([top]) =>
    top && !removed.has(top.id) ? top : [],
  );
  const repeaters = repeatersAmong(workspace, tops);
  return {
    hidden: tops.flatMap(({ id }) => (repeaters.get(id)?.mayBeOriginal ? [] : id)),
    doubtful: [...repeaters].flatMap(([id, { of, mayBeOriginal }]) => (mayBeOriginal ? { id, of } : [])),
  };
}

/** The archive with the sessions too that the settings or `#private` hide. */
export function withHidden(archive: Archive, records: Records): Archive {
  const { workspace } = archive;
  const settings = { ...workspace.settings, exclude: settingsSchema.parse({}).exclude };
  const stored = records.all().map((record) => ({ ...record, private: undefined }));
  return {
    ...archive,
    families: buildCatalog({ ...workspace, settings }, stored, Date.now()),
    hidden: [],
    doubtful: [],
  };
}

/** For commands that only read: takes no lock and changes nothing in the store. */
export async function openArchive(job: Job): Promise<Archive> {
  return archiveOf(job, await Records.open(job));
}

export interface FoundSession {
  family: Family;
  member: Member;
}

const SHOWN_CANDIDATES = 8;
const HOW_TO_LIST = 'See the ids with `sessionbook list`, or the MCP tool list_sessions.';

const everyMember = (families: Family[]): FoundSession[] =>
  families.flatMap((family) => family.members.map((member) => ({ family, member })));

export function sessionsMatching(families: Family[], reference: string): FoundSession[] {
  const wanted = reference.toLowerCase();
  const matching = (test: (name: string) => boolean): FoundSession[] =>
    everyMember(families).filter(({ member }) => test(member.id) || test(member.sourceId.toLowerCase()));
  const exact = matching((name) => name === wanted);
  return exact.length > 0 ? exact : matching((name) => wanted !== '' && name.startsWith(wanted));
}

/** `reference` is an archive id, a log's own id, a unique prefix of either, or `latest`. */
export function findSession(families: Family[], reference: string): FoundSession {
  const all = everyMember(families);
  if (all.length === 0)
    throw new UserError(
      'The archive has no sessions yet. Add some with `sessionbook import SOURCE` or `--local`.',
    );
  if (reference === 'latest') {
    const roots = all.filter(({ family, member }) => member.id === family.id);
    return roots.reduce((latest, found) =>
      (found.member.endedAt ?? 0) >= (latest.member.endedAt ?? 0) ? found : latest,
    );
  }

  const [found, ...others] = sessionsMatching(families, reference);
  if (!found) throw new UserError(`No session matches ${JSON.stringify(reference)}. ${HOW_TO_LIST}`);
  if (others.length === 0) return found;
  const choices = [found, ...others]
    .slice(0, SHOWN_CANDIDATES)
    .map(({ member }) => `  ${member.id}  ${member.title}`);
  throw new UserError(
    `${JSON.stringify(reference)} is ambiguous: it matches ${others.length + 1} sessions. Give more of the id:\n${choices.join('\n')}`,
  );
}

/** The same, except that in a code checkout `latest` is that project's. */
export function findIn({ families, projectHere }: Archive, reference: string): FoundSession {
  if (reference !== 'latest' || !projectHere) return findSession(families, reference);
  const project = projectHere();
  const own = families.filter(({ members }) => members[0].project === project);
  if (own.length > 0) return findSession(own, reference);
  throw new UserError(`The archive has no session of this checkout's project, ${project}. ${HOW_TO_LIST}`);
}

/** The session that `reference` names, with its subagents. */
export function loadSession(archive: Archive, reference: string): SessionTree {
  const { family, member } = findIn(archive, reference);
  return subtrees(loadFamily(archive.workspace, family)).find(
    ({ session }) => session.id === member.id,
  ) as SessionTree;
}
