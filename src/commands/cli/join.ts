import { dirname } from 'node:path';
import { installPlugin, planPlugin, type PluginPlan } from '../../archive/hooks/dsh-plugin.ts';
import { type HookPlan, installHooks, planHooks } from '../../archive/hooks/install.ts';
import { wakeWatcher } from '../../archive/hooks/runner.ts';
import { teamChoice } from '../../archive/projects/choice.ts';
import { Clone } from '../../archive/sync/clone.ts';
import { refusePublicRemote } from '../../archive/sync/exposure.ts';
import { followMainBranch, refuseOtherRepository, storeToJoin } from '../../archive/sync/find-clone.ts';
import { Remote } from '../../archive/sync/remote.ts';
import { Sync, type SyncOptions } from '../../archive/sync/sync.ts';
import { Job } from '../../archive/threads/job.ts';
import { nearestStore } from '../../archive/workspace/find-archive.ts';
import { updateMembership } from '../../archive/workspace/personal.ts';
import { openWorkspace } from '../../archive/workspace/workspace.ts';
import { localSources } from '../../ingest/readers/index.ts';
import { AGENT_NAMES } from '../../model/agents.ts';
import { UserError } from '../../model/errors.ts';
import { chooseProjects } from './choose.ts';
import type { CliContext, SourceOptions } from './context.ts';
import { printRow } from './import-summary.ts';
import { isInteractive, plural, print } from './terminal.ts';

export interface JoinOptions extends Pick<SourceOptions, 'as' | 'project' | 'allProjects'> {
  yes?: boolean;
}

async function findArchive(context: CliContext, archive: string | undefined): Promise<string> {
  const storeDir = archive
    ? await storeToJoin(archive, context.path(archive), isInteractive())
    : (context.namedStore() ?? nearestStore(context.path('.')) ?? (await context.joinedStore()));
  if (storeDir) return storeDir;
  throw new UserError(
    `There is no archive here. Name its git URL or its folder: ${context.command('join', 'ARCHIVE')}`,
  );
}

/** Catches the clone up, so that the team's latest settings decide what follows. */
async function connect(context: CliContext, clone: Clone, options: SyncOptions): Promise<void> {
  const remote = await Remote.of(clone, isInteractive());
  const branch = await followMainBranch(clone, remote);
  await refuseOtherRepository(clone, options.storeDir);
  await updateMembership(options.storeDir, () => ({ branch }));
  await Sync.run(options, (sync) => sync.pull()).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    context.reporter.warn(`Nothing can be shared yet. ${error.message}`);
  });
  if (remote) await refusePublicRemote(await openWorkspace(options), clone, await remote.pushUrls());
  else
    context.reporter.warn(`${clone.root} has no remote, so sessions are committed there and go no further.`);
}

/** Says why, if it fails: the archive is joined all the same. */
function hasInstalled(context: CliContext, { profiles }: PluginPlan): boolean {
  try {
    for (const profile of profiles) installPlugin(profile, true);
    return profiles.length > 0;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    context.reporter.warn(`DSH gets no plugin. ${error.message}`);
    return false;
  }
}

function showChanges(context: CliContext, plans: HookPlan[], plugin: PluginPlan | undefined): void {
  if (plugin?.fault)
    context.reporter.warn(`DSH gets no plugin, because ${plugin.fault}. See docs/guides/dsh.md.`);
  if (plugin?.change) print(`\nDSH: ${plugin.path}\n  + ${plugin.change.added}`);
  for (const { hook, path, change, fault } of plans) {
    const name = AGENT_NAMES[hook.agent];
    if (fault) context.reporter.warn(`${name} gets no hook, because ${path} cannot be used: ${fault}.`);
    if (change) print(`\n${name}: ${path}\n${change.added.trimEnd().replace(/^/gm, '  + ')}`);
  }
  print('');
}

async function agreesToHooks(
  context: CliContext,
  plans: HookPlan[],
  plugin: PluginPlan | undefined,
  yes: boolean | undefined,
): Promise<boolean> {
  showChanges(context, plans, plugin);
  if (yes || ![...plans, plugin].some((plan) => plan?.change)) return true;
  if (!isInteractive())
    throw new UserError("No agent's settings were changed. To make these changes, add --yes.");
  const { confirm, isCancel } = await import('@clack/prompts');
  const answer = await confirm({
    message: 'Add these hooks? Without them, only `sessionbook sync` shares sessions.',
  });
  if (isCancel(answer)) throw new UserError("Cancelled. No agent's settings were changed.");
  return answer;
}

export async function runJoin(
  context: CliContext,
  archive: string | undefined,
  options: JoinOptions,
): Promise<void> {
  const storeDir = await findArchive(context, archive);
  const syncOptions = { storeDir, reporter: context.reporter, canAsk: isInteractive() };
  const clone = await Clone.of(storeDir);
  const { membership } = await openWorkspace({ storeDir });
  const person = (options.as ?? membership.person ?? (await clone.ask(['config', 'user.name'])))
    ?.normalize('NFC')
    .trim();
  if (!person) throw new UserError('Git does not know your name. Add --as NAME, or set user.name in git.');
  await connect(context, clone, syncOptions);

  await using job = new Job(await openWorkspace({ storeDir }), context.reporter);
  const included = (job.workspace.membership.included = teamChoice(job.workspace));
  if (included.length > 0) printRow('Team', `The archive's settings choose for you: ${included.join(', ')}`);
  const choose = isInteractive() && !options.yes && !options.project && !options.allProjects;
  const choosing = {
    homes: localSources(process.env),
    options: { ...options, choose },
    hasNamed: true,
    isJoining: true,
  };
  await chooseProjects(context, job, choosing);

  const [plans, plugin] = [planHooks(), planPlugin()];
  const agrees = await agreesToHooks(context, plans, plugin, options.yes);
  const hooked = agrees ? plans.filter(({ fault }) => !fault) : [];
  await updateMembership(storeDir, () => ({ person, included, joinedAt: new Date().toISOString() }));
  installHooks(hooked);
  const hasPlugin = agrees && plugin !== undefined && hasInstalled(context, plugin);
  const agents = [...(hasPlugin ? ['DSH'] : []), ...hooked.map(({ hook }) => AGENT_NAMES[hook.agent])];
  const { ready, waiting } = await Sync.run(syncOptions, (sync) => sync.keep());
  if (ready.length > 0 && agents.length > 0) wakeWatcher();

  if (waiting.length > 0)
    context.reporter.warn(
      `${plural(waiting.length, 'session')} in the clone will not be shared. See why: ${context.command('status')}`,
    );
  printRow('Joined', `${dirname(storeDir)}, as ${person}`);
  printRow('Hooks', agents.join(', ') || 'none');
  const quiet = plural(job.workspace.settings.sync.quietMinutes, 'minute');
  printRow(
    'Kept',
    `${plural(ready.length, 'session')}. Hooks share each once it has been quiet for ${quiet}.`,
  );
  if (hasPlugin && plugin.change) printRow('Plugin', 'Restart DSH to load it.');
  for (const { hook, change } of hooked) if (change && hook.trust) printRow('Trust', hook.trust);
  print(`\nSee what would leave:  ${context.command('sync', '--dry-run')}`);
  print(`Share it now:          ${context.command('sync')}`);
  print('Keep a session out:    write #private in a prompt');
}
