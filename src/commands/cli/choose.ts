// Settles which projects `--local` reads: by options, by an earlier choice, or by asking.
import { withdrawPrivate } from '../../archive/import/update-store.ts';
import {
  type OfferedProject,
  isTaken,
  projectsFitting,
  projectsNamed,
} from '../../archive/projects/choice.ts';
import { checkoutAt } from '../../archive/projects/git.ts';
import { latestOf } from '../../archive/projects/local-projects.ts';
import { holdsProjects, pathOf, withTilde } from '../../archive/projects/location.ts';
import { findProjects } from '../../archive/projects/select-logs.ts';
import type { Job } from '../../archive/threads/job.ts';
import { personalFile, updateMembership } from '../../archive/workspace/personal.ts';
import { oneLine } from '../../model/conversation.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { CliContext, SourceOptions } from './context.ts';
import { printWithdrawn } from './import-summary.ts';
import { dayOf, isInteractive, plural, printable, tableLines } from './terminal.ts';

const TITLE_LENGTH = 50;

const idsOf = (candidates: OfferedProject[]): string[] => candidates.map(({ id }) => id);

/** The projects that can be chosen, last used first, with a heading and a line for each. */
async function describe(job: Job, homes: string[]): Promise<{ open: OfferedProject[]; lines: string[] }> {
  const open = (await findProjects(job, homes, true))
    .filter(({ standing }) => standing === 'chosen' || standing === 'unchosen')
    .map((candidate) => ({ ...candidate, ...latestOf(candidate) }))
    .sort((a, b) => (b.lastActive ?? 0) - (a.lastActive ?? 0));
  const rows = open.map(({ name, sessions, lastActive, title = '' }) =>
    [name, plural(sessions.length, 'session'), dayOf(lastActive), oneLine(title, TITLE_LENGTH)].map(
      printable,
    ),
  );
  return { open, lines: tableLines(rows) };
}

/** Returns the ids that are chosen from now on. */
async function ask(job: Job, homes: string[]): Promise<string[]> {
  const { isCancel, multiselect } = await import('@clack/prompts');
  const { open, lines } = await describe(job, homes);
  const remembered = job.workspace.membership.projects;
  if (open.length === 0) return remembered;
  const ticked = await multiselect({
    message: 'Which projects may go into this archive?',
    options: open.map(({ id, name }, index) => ({
      value: id,
      label: lines[index],
      hint: id === name ? undefined : printable(id),
    })),
    initialValues: idsOf(open.filter(isTaken)),
    required: false,
    maxItems: 15,
  });
  if (isCancel(ticked)) throw new UserError('Cancelled. Nothing was read.');
  if (job.workspace.membership.awaited?.length)
    await updateMembership(job.workspace.storeDir, () => ({ awaited: [] }));
  const offered = new Set(open.flatMap(({ chosenAs }) => chosenAs));
  return [...remembered.filter((id) => !offered.has(id)), ...ticked];
}

async function howToChoose(context: CliContext, job: Job, { homes, isJoining }: Choosing): Promise<string> {
  const { open, lines } = await describe(job, homes);
  const local = (...args: string[]): string =>
    context.command(context.commandName, ...(isJoining ? [] : ['--local']), ...args);
  return [
    `${isJoining ? 'Sessionbook' : '--local'} reads only projects that you chose, and none of these is chosen yet:\n`,
    ...lines.map((line) => `  ${line}`),
    `\nChoose one:       ${local('--project', open[0]?.name ?? 'NAME')}`,
    `Or all of them:   ${local('--all-projects')}`,
    `Or tick them off: ${local()}, in a terminal`,
  ].join('\n');
}

async function awaitProjects(
  { workspace, reporter }: Job,
  candidates: { name: string }[],
  names: string[],
): Promise<void> {
  await updateMembership(workspace.storeDir, ({ awaited = [] }) => ({
    awaited: [...new Set([...awaited, ...names])],
  }));
  const known = candidates.map(({ name }) => name).join(', ') || 'none';
  reporter.warn(
    `No session here is of ${names.join(' or ')} yet. The first project of that name will be shared. The projects so far: ${known}.`,
  );
}

/** `.` means one project. In a home it would choose them all, which a full path must say. */
function projectFolder(context: CliContext, typed: string): string {
  const folder = context.path(typed);
  const root = checkoutAt(folder)?.root;
  if (root || !holdsProjects(pathOf(withTilde(folder)))) return root ?? folder;
  throw new UserError(
    `${folder} is no repository. Name a project, or give the full path to choose all below it.`,
  );
}

export interface Choosing {
  homes: string[];
  options: SourceOptions;
  /** Other logs were named, so the command has work even without a choice. */
  hasNamed: boolean;
  /** A project may then be named before it has a session. */
  isJoining?: boolean;
}

/** Returns the choice if it holds for this run only. Otherwise it is in the personal settings. */
export async function chooseProjects(
  context: CliContext,
  job: Job,
  choosing: Choosing,
): Promise<string[] | undefined> {
  const { homes, options, hasNamed, isJoining } = choosing;
  const { workspace, reporter } = job;
  const remembered = workspace.membership.projects;
  const { project: names = [], allProjects, choose, json, preview } = options;
  const canAsk = isInteractive() && !json;
  if (choose && !canAsk)
    throw new UserError('--choose needs a terminal. Name the projects with --project instead.');
  if (remembered.length > 0 && names.length === 0 && !allProjects && !choose) return undefined;

  const candidates = await findProjects(job, homes);
  const texts = names.map((name) => (/^\.\.?([\\/]|$)/.test(name) ? projectFolder(context, name) : name));
  const awaited = isJoining
    ? texts.filter((text) => projectsFitting(workspace, candidates, text).length === 0)
    : [];
  const named = texts.flatMap((text) =>
    awaited.includes(text) ? [] : projectsNamed(workspace, candidates, text),
  );
  if (awaited.length > 0) await awaitProjects(job, candidates, awaited);
  const barred = named.find(({ standing }) => standing === 'excluded');
  if (barred) reporter.warn(`${barred.name} stays out, because exclude.projects names it.`);
  const added = idsOf((allProjects ? candidates : named).filter(({ standing }) => standing !== 'excluded'));

  const isOpen =
    added.length + awaited.length === 0 &&
    !candidates.some(isTaken) &&
    candidates.some(({ standing }) => standing === 'unchosen');
  if (isOpen && !preview && !isJoining) printWithdrawn(await withdrawPrivate(job, homes));
  const asks = canAsk && (choose || isOpen);
  if (isOpen && !asks) {
    const advice = await howToChoose(context, job, choosing);
    if (!hasNamed) throw new UserError(advice);
    reporter.warn(advice);
  }
  const chosen = [...new Set(asks ? await ask(job, homes) : [...remembered, ...added])];
  if (isOpen && asks && chosen.length === 0 && !hasNamed)
    throw new UserError('No project was ticked, so nothing was read.');
  if (chosen.join() === remembered.join()) return undefined;
  if (preview && !asks) return chosen;
  try {
    await updateMembership(workspace.storeDir, () => ({ projects: chosen }));
    reporter.info(`Your choice of projects is remembered in ${context.show(personalFile())}`);
    if (workspace.membership.joinedAt && !isJoining)
      reporter.warn(
        `Hooks now share these projects with the team. To untick one: ${context.command('join')}`,
      );
    return undefined;
  } catch (error) {
    reporter.warn(`Your choice of projects holds for this run only: ${messageOf(error)}`);
    return chosen;
  }
}
