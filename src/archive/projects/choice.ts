// Projects are opt-in: which of those on this machine a person or their team has chosen.
import { UserError } from '../../model/errors.ts';
import type { Job } from '../threads/job.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { excludedProjectTest } from './excluded.ts';
import { type LocalProject, localProjects } from './local-projects.ts';
import { endsWith, type Location, pathKey, pathOf, withTilde } from './location.ts';
import { names, parsePattern } from './patterns.ts';
import type { Survey } from './survey.ts';
import { namesakeTest } from './team-choice.ts';

/** `team` is by `include.projects`. `excluded` beats every choice. */
export type ChoiceStatus = 'chosen' | 'team' | 'excluded' | 'unchosen';

export interface OfferedProject extends LocalProject {
  standing: ChoiceStatus;
  /** The entries of the choice that stand for it. */
  chosenAs: string[];
}

export const isTaken = ({ standing }: OfferedProject): boolean =>
  standing === 'chosen' || standing === 'team';

/** Resolves a name under `projects` to those that it stands for. */
function withRenamed({ settings }: Workspace, text: string): string[] {
  const joined = Object.entries(settings.projects).filter(([shown]) => pathKey([shown]) === pathKey([text]));
  return [text, ...joined.flatMap(([, patterns]) => patterns)];
}

/** What `include.projects` stands for. */
export const teamChoice = (workspace: Workspace): string[] => [
  ...new Set(workspace.settings.include.projects.flatMap((each) => withRenamed(workspace, each))),
];

/** A joined archive pulls its settings by itself, so a push must not be able to choose more than `join` showed. */
export function agreedTeamChoice(workspace: Workspace): string[] {
  const { joinedAt, included = [] } = workspace.membership;
  return teamChoice(workspace).filter((text) => !joinedAt || included.includes(text));
}

/** A folder covers all projects in it. A name that fits several is `ambiguous`, and chooses none. */
function match<Project extends LocalProject>(
  projects: Project[],
  text: string,
): { found: Project[]; ambiguous?: string } {
  const pattern = parsePattern(withTilde(text).replace(/^~$/, '~/'));
  const found = projects.filter(({ id, sessions }) =>
    pattern.isFolder
      ? sessions.some(({ repository }) => names(pattern, repository))
      : endsWith(pathOf(id), pattern.path),
  );
  if (pattern.isFolder || found.length < 2) return { found };
  const ids = found.map(({ id }) => id).join(' and ');
  return { found: [], ambiguous: `${JSON.stringify(text)} fits ${ids}.` };
}

/** The projects that a person means by a name, a remote or a full path. Throws if a name fits several. */
export function projectsFitting(
  workspace: Workspace,
  candidates: OfferedProject[],
  text: string,
): OfferedProject[] {
  const matches = withRenamed(workspace, text).map((each) => match(candidates, each));
  const ambiguous = matches.find((each) => each.ambiguous)?.ambiguous;
  if (ambiguous) throw new UserError(`${ambiguous} Name the one that you mean.`);
  const pattern = parsePattern(text);
  const byFolderName = candidates.filter(({ sessions }) =>
    sessions.some(({ repository }) => names(pattern, repository)),
  );
  const found = matches.flatMap((each) => each.found);
  if (found.length > 0) return found;
  return byFolderName.length === 1 ? byFolderName : [];
}

/** The same, but throws if there is none. */
export function projectsNamed(
  workspace: Workspace,
  candidates: OfferedProject[],
  text: string,
): OfferedProject[] {
  const found = projectsFitting(workspace, candidates, text);
  if (found.length > 0) return found;
  const known = candidates.map(({ name }) => name).join(', ') || 'none';
  throw new UserError(
    `No project on this machine is named ${JSON.stringify(text)}. The projects are: ${known}.`,
  );
}

/** The surveyed projects, each with its standing. `stored` are the archive's sessions, and `chosen` the ids of the person's own choice. */
export function candidatesOf(
  { workspace, reporter }: Job,
  survey: Survey,
  stored: Location[],
  chosen: string[] = workspace.membership.projects,
): OfferedProject[] {
  const projects = localProjects(survey);
  const isExcluded = excludedProjectTest(workspace);
  const excluded = new Set(projects.filter(({ sessions }) => sessions.every(isExcluded)));
  const entries = Map.groupBy(chosen, (id) => pathKey(pathOf(withTilde(id))));
  function entriesFor({ id, sessions }: LocalProject): string[] {
    // A folder that was chosen stays so when it gets a remote.
    const keys = new Set([[id], ...sessions.map(({ repository }) => repository.folder)].map(pathKey));
    return [...keys].flatMap((key) => entries.get(key) ?? []);
  }

  const included = new Set<LocalProject>();
  const allowed = projects.filter((project) => !excluded.has(project));
  for (const text of agreedTeamChoice(workspace)) {
    const isNamesake = namesakeTest(workspace, stored, text);
    const { found, ambiguous } = match(
      allowed.filter((project) => !isNamesake(project)),
      text,
    );
    for (const project of found) included.add(project);
    if (!ambiguous) continue;
    const message = `In include.projects, ${ambiguous} It chooses neither: write more of the remote there.`;
    reporter.problem({ severity: 'note', file: workspace.settingsFile ?? '', message });
  }

  function standingOf(project: LocalProject): ChoiceStatus {
    if (excluded.has(project)) return 'excluded';
    if (entriesFor(project).length > 0) return 'chosen';
    return included.has(project) ? 'team' : 'unchosen';
  }
  return projects.map((project) => ({
    ...project,
    standing: standingOf(project),
    chosenAs: entriesFor(project),
  }));
}
