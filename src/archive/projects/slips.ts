// A mistyped name in the settings would otherwise do nothing, and say nothing.
import { isOneSlipFrom } from '../../model/slip.ts';
import { namesOf } from '../../system/id.ts';
import { projectPatterns, projectsOf } from '../catalog/exclusion.ts';
import { wasRemoved } from '../catalog/gone.ts';
import { comparable, type Named } from '../catalog/listed-sessions.ts';
import type { Job } from '../threads/job.ts';
import { isTaken, type OfferedProject } from './choice.ts';
import { type Location, pathKey, pathOf } from './location.ts';
import { liesIn, names, parsePattern } from './patterns.ts';

/** The end of a project's id, if `text` is one slip from it. */
function nearlyNamed({ id }: OfferedProject, text: string): string | undefined {
  const { path } = parsePattern(text);
  const end = pathOf(id).slice(-path.length);
  return isOneSlipFrom(pathKey(path), pathKey(end)) ? end.join('/') : undefined;
}

/** Not everybody has every project, so a name that fits none counts only if it nearly fits one. */
export function noteSlips(
  { workspace, reporter }: Job,
  projects: OfferedProject[],
  stored: Location[],
): void {
  const { settings, settingsFile = '' } = workspace;
  function fitsAny(text: string): boolean {
    const [pattern, projectOf] = [parsePattern(text), projectsOf(workspace, stored)];
    const asStored = projectPatterns(workspace, [text]);
    return (
      projects.some(({ sessions }) =>
        sessions.some(({ repository }) => names(pattern, repository) || liesIn(pattern, repository)),
      ) || stored.some((location) => projectOf(location).isAmong(asStored))
    );
  }
  const affected = {
    include: projects.filter(({ standing }) => standing === 'unchosen'),
    exclude: projects.filter(isTaken),
  };
  for (const list of ['include', 'exclude'] as const) {
    for (const text of settings[list].projects) {
      const meant = affected[list].map((project) => nearlyNamed(project, text)).find(Boolean);
      if (!meant || fitsAny(text)) continue;
      const message = `In ${list}.projects, ${JSON.stringify(text)} fits no project. Did you mean ${JSON.stringify(meant)}?`;
      reporter.problem({ severity: 'note', file: settingsFile || workspace.storeDir, message });
    }
  }
}

/** Not everybody has every session, so an id that fits none counts only if it nearly fits one. */
export function noteSessionSlips({ workspace, reporter }: Job, sessions: Named[]): void {
  const { settings, settingsFile = '' } = workspace;
  const known = sessions.flatMap(namesOf);
  for (const text of settings.exclude.sessions) {
    const entry = comparable(text);
    const starts = known.map((name) => name.slice(0, entry.length));
    const meant = starts.find((start) => isOneSlipFrom(entry, start));
    if (!meant || starts.includes(entry) || wasRemoved(workspace, entry)) continue;
    const message = `In exclude.sessions, ${JSON.stringify(text)} fits no session. Did you mean ${JSON.stringify(meant)}?`;
    reporter.problem({ severity: 'note', file: settingsFile || workspace.storeDir, message });
  }
}
