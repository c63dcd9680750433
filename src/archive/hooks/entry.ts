// What an agent runs at the end of a turn. It is compiled on its own, and must stay quick to load.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../system/files.ts';
import { isLocked } from '../../system/lock.ts';
import { firedFolder, watcherLock } from './folder.ts';
import { watch } from './watcher.ts';

const WATCH = '--watch';
/** An agent may take an unread pipe for a failure, but may also never close it. */
const INPUT_PATIENCE_MS = 20;

const folder = import.meta.dirname;

/** The agent's input is not needed: each round looks at all logs, which also catches turns that fired no hook. */
function fire(agent: string): void {
  process.on('uncaughtException', () => process.exit(0));
  process.stdout.write('{}\n');
  makeFolder(firedFolder(folder));
  writeFileSync(join(firedFolder(folder), agent.replace(/\W/g, '-')), new Date().toISOString());
  if (!isLocked(watcherLock(folder))) {
    const options = { cwd: folder, detached: true, stdio: 'ignore', windowsHide: true } as const;
    spawn(process.execPath, [import.meta.filename, WATCH], options).unref();
  }
  process.stdin.resume();
  setTimeout(() => process.exit(0), INPUT_PATIENCE_MS).unref();
}

const [argument = 'unknown'] = process.argv.slice(2);
if (argument === WATCH) await watch(folder);
else fire(argument);
