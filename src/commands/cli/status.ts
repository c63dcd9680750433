import { type HookStatus, type Status, statusOf } from '../../archive/sync/status.ts';
import { Job } from '../../archive/threads/job.ts';
import { openWorkspace } from '../../archive/workspace/workspace.ts';
import { oneLine } from '../../model/conversation.ts';
import type { CliContext } from './context.ts';
import { printRow } from './import-summary.ts';
import { plural, print, printJson, tableLines } from './terminal.ts';

const SHOWN_SESSIONS = 20;
const TITLE_LENGTH = 50;

const localTime = (time: string): string =>
  new Date(time).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });

function describeHook({ health, lastFiredAt = '', advice = '' }: HookStatus): string {
  if (health === 'working') return `working, last fired ${localTime(lastFiredAt)}`;
  return `${health === 'silent' ? 'installed, but has not fired yet' : health}. ${advice}`;
}

function printTable(rows: string[][]): void {
  for (const line of tableLines(rows)) print(`  ${line}`);
}

function printWaiting(context: CliContext, { waiting, watcherRunning }: Status): void {
  printRow('Waiting', waiting.length > 0 ? plural(waiting.length, 'session') : 'nothing');
  const heldFirst = waiting.toSorted((a, b) => Number(!a.heldBecause) - Number(!b.heldBecause));
  printTable(
    heldFirst
      .slice(0, SHOWN_SESSIONS)
      .map(({ id, project = '', title = '', dueAt, heldBecause }) => [
        id,
        project,
        oneLine(title, TITLE_LENGTH),
        dueAt ? `due ${localTime(dueAt)}` : `held: ${heldBecause}`,
      ]),
  );
  if (waiting.length > SHOWN_SESSIONS)
    print(`  and ${waiting.length - SHOWN_SESSIONS} more, which --json lists`);
  if (!watcherRunning && waiting.some(({ dueAt }) => dueAt))
    print(
      `  Nothing runs in the background until the next hook fires. To share now: ${context.command('sync')}`,
    );
}

function printStatus(context: CliContext, status: Status): void {
  const { archive, remote, person, projects, proposed, hooks, lastSyncAt, lastError } = status;
  printRow('Archive', `${archive}, as ${person}`);
  printRow('Remote', remote ?? 'none');
  printRow('Projects', projects.join(', ') || `none. Choose with: ${context.command('join')}`);
  if (proposed.length > 0)
    printRow(
      'Proposed',
      `${proposed.join(', ')}, by the archive's settings. To agree: ${context.command('join')}`,
    );
  printRow('Hooks', hooks.length > 0 ? plural(hooks.length, 'agent') : 'no agent was found');
  printTable(hooks.map((hook) => [hook.name, describeHook(hook)]));
  printWaiting(context, status);
  printRow('Synced', lastSyncAt ? localTime(lastSyncAt) : 'never');
  printRow('Error', lastError ? `${localTime(lastError.at)}: ${lastError.message}` : 'none');
}

export async function runStatus(context: CliContext, { json }: { json?: boolean }): Promise<void> {
  const storeDir = await context.joinedStore();
  if (!storeDir && json) return printJson({ schema: 1, joined: false });
  if (!storeDir)
    return print(`You have joined no archive here. To join one: ${context.command('join', 'ARCHIVE')}`);
  await using job = new Job(await openWorkspace({ storeDir }), context.reporter);
  const status = await statusOf(job);
  if (json) printJson(status);
  else printStatus(context, status);
}
