// What `collectionsOf` takes, and the sessions that its filter chooses.
import { z } from 'zod';
import { dayOf } from '../../analysis/digest/rows.ts';
import { type Archive, findSession, sessionsMatching } from '../../archive/catalog/archive.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { isGone } from '../../archive/catalog/gone.ts';
import { UserError } from '../../model/errors.ts';

export interface CollectionsOptions {
  /** The archive's `content` folder. A relative path starts at the Astro project's root. */
  store: string | URL;
  /** A settings file to lay over the archive's own, as `--config` does. */
  config?: string | URL;
  /** Only these projects, by the names that the site shows. */
  project?: string | string[];
  /** Only these sessions and their subagents: archive ids, the logs' own ids, or unique starts of either. */
  session?: string | string[];
  /** Only sessions that started on or after this day (UTC), such as `2026-03-14`. */
  since?: string;
  /** Only sessions that started on or before this day (UTC). */
  until?: string;
}

const path = z.union([z.string().min(1), z.instanceof(URL)], 'Expected a path, or a file URL');
const name = z.string().trim().min(1);
const names = z.union([name.transform((one) => [one]), z.array(name)], 'Expected a name, or a list of names');
const day = z.iso.date('Expected a day such as 2026-03-14');

const optionsSchema = z
  .strictObject({
    store: path,
    config: path.optional(),
    project: names.optional(),
    session: names.optional(),
    since: day.optional(),
    until: day.optional(),
  })
  .refine(({ since, until }) => !since || !until || since <= until, '`since` is later than `until`');

export type CheckedOptions = z.infer<typeof optionsSchema>;

export function checkOptions(options: CollectionsOptions): CheckedOptions {
  const { data, error } = optionsSchema.safeParse(options);
  if (data) return data;
  throw new UserError(
    `The options of collectionsOf() are not valid:\n${z.prettifyError(error)}\n` +
      `It takes an object with ${Object.keys(optionsSchema.shape).join(', ')}.`,
  );
}

function projectsNamed({ families }: Archive, wanted: string[]): Set<string> {
  const known = [...new Set(families.map(({ members }) => members[0].project))].sort();
  const find = (name: string): string[] => {
    const found = known.filter((project) => project.toLowerCase() === name.toLowerCase());
    if (found.length > 0) return found;
    throw new UserError(
      `The archive shows no project "${name}". Correct \`project\`; it has: ${known.join(', ') || 'none'}.`,
    );
  };
  return new Set(wanted.flatMap(find));
}

/** A session that was removed or excluded is left out: a failing build would keep its last copy online. */
function sessionsNamed({ workspace, families }: Archive, references: string[]): Set<string | undefined> {
  const shown = references.filter(
    (reference) => sessionsMatching(families, reference).length > 0 || !isGone(workspace, reference),
  );
  const ids = new Set<string | undefined>(
    shown.map((reference) => findSession(families, reference).member.id),
  );
  for (const { id, parent } of families.flatMap(({ members }) => members)) if (ids.has(parent)) ids.add(id);
  return ids;
}

/** The ids of the sessions that pass every filter. A subagent has the project and day of its family. */
export function chooseSessions(
  archive: Archive,
  { project, session, since, until }: CheckedOptions,
): string[] {
  const projects = project && projectsNamed(archive, project);
  const sessions = session && sessionsNamed(archive, session);
  function passes({ members: [head] }: Family): boolean {
    const started = dayOf(head.startedAt);
    const isInTime = started
      ? started >= (since ?? started) && started <= (until ?? started)
      : !since && !until;
    return isInTime && (projects?.has(head.project) ?? true);
  }
  const ids = archive.families.filter(passes).flatMap(({ members }) => members.map(({ id }) => id));
  return ids.filter((id) => sessions?.has(id) ?? true);
}
