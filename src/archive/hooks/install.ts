// Puts the hook into the settings of the agents on this machine, checks it, and takes it out again.
import { existsSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { readerOf } from '../../ingest/readers/index.ts';
import { messageOf } from '../../model/errors.ts';
import { isInside, namesIn, writeAtomically } from '../../system/files.ts';
import { foldersUpFrom, isWritable, realPath } from '../../system/paths.ts';
import { AGENT_HOOKS, type AgentHook } from './agents.ts';
import { readSetup } from './folder.ts';
import { hookCall, installRunner, removeRunner } from './runner.ts';
import { withHooks, withoutHooks } from './settings-edit.ts';

const NO_SETTINGS = '{}\n';

export interface HookPlan {
  hook: AgentHook;
  path: string;
  /** What the file gains, and its whole text afterwards. Unset if it has the hook already. */
  change?: { added: string; text: string };
  /** Why the file cannot be changed. */
  fault?: string;
}

const textAt = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function planFor(hook: AgentHook, path: string): HookPlan {
  const call = hookCall(hook.agent);
  try {
    const before = textAt(path);
    const [added, text] =
      'text' in hook
        ? [hook.text(call), hook.text(call)]
        : [
            Object.entries(hook.events(call))
              .map(([event, group]) => `hooks.${event}: ${JSON.stringify(group)}`)
              .join('\n'),
            withHooks(before.trim() ? before : NO_SETTINGS, hook.events(call)),
          ];
    if (text === before) return { hook, path };
    if (!isWritable(realPath(path))) return { hook, path, fault: 'it is read-only' };
    return { hook, path, change: { added, text } };
  } catch (error) {
    return { hook, path, fault: messageOf(error) };
  }
}

export const isOnPath = (program: string, { PATH = '' }: NodeJS.ProcessEnv): boolean =>
  PATH.split(delimiter).some((folder) =>
    ['', '.cmd', '.exe'].some((end) => existsSync(join(folder, program + end))),
  );

/** For each agent on this machine. Changes nothing. */
export const planHooks = (env: NodeJS.ProcessEnv = process.env): HookPlan[] =>
  AGENT_HOOKS.flatMap((hook) => {
    const home = hook.home?.(env) ?? readerOf(hook.agent).homes!(env)[0]!;
    return existsSync(home) || isOnPath(hook.program, env) ? planFor(hook, join(home, hook.file)) : [];
  });

/** Settings may hold keys, and among somebody's dotfiles they are often a link. */
function rewrite(path: string, text: string): void {
  writeAtomically(realPath(path), text, { mode: statSync(path, { throwIfNoEntry: false })?.mode });
}

export function installHooks(plans: HookPlan[]): void {
  // Planned again, because an agent may have written its settings while the person was reading the plan.
  const fresh = plans.map(({ hook, path }) => planFor(hook, path)).filter(({ fault }) => !fault);
  const files = readSetup()?.files ?? {};
  for (const { hook, path } of fresh)
    files[path] ??= { agent: hook.agent, created: foldersUpFrom(path).findLast((each) => !existsSync(each)) };
  installRunner(files);
  for (const { path, change } of fresh) if (change) rewrite(path, change.text);
}

function removeHook(hook: AgentHook | undefined, path: string, created: string | undefined): void {
  const text = hook && 'events' in hook ? withoutHooks(textAt(path)) : undefined;
  if (text !== undefined && !(created && text.trim() === NO_SETTINGS.trim())) return rewrite(path, text);
  rmSync(path);
  for (const folder of foldersUpFrom(dirname(path)))
    if (created && isInside(folder, created) && namesIn(folder).length === 0) rmdirSync(folder);
}

/** Returns each file that held a hook, with the reason if it still does. */
export async function removeHooks(): Promise<{ path: string; fault?: string }[]> {
  const files = Object.entries(readSetup()?.files ?? {}).filter(([path]) => existsSync(path));
  const results = files.reverse().map(([path, { agent, created }]) => {
    try {
      removeHook(
        AGENT_HOOKS.find((hook) => hook.agent === agent),
        path,
        created,
      );
      return { path };
    } catch (error) {
      return { path, fault: messageOf(error) };
    }
  });
  // A hook that stays must still find its launcher.
  if (results.every(({ fault }) => !fault)) await removeRunner();
  return results;
}
