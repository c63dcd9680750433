// A machine of one person: a home with repositories and Claude Code's logs, and an archive beside it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { environment, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { logOf, type LogOptions, write } from '../../team.ts';

export const PERSONAL = 'home/.config/sessionbook/settings.yaml';

export function machine() {
  const folder = realpathSync(scratch());
  const at = (path: string) => join(folder, 'home', path);
  const git = (path: string, ...args: string[]) =>
    execFileSync(
      'git',
      ['-C', at(path), '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args],
      {
        env: environment(folder),
        stdio: 'pipe',
      },
    );
  return {
    folder,
    at,
    git,
    repository(path: string, remote?: string) {
      mkdirSync(at(path), { recursive: true });
      git(path, 'init', '-q');
      if (remote) git(path, 'remote', 'add', 'origin', remote);
    },
    /** Session `n` in a folder of the home. `edit` changes the log's text. */
    work(n: number, path: string, options: LogOptions = {}, edit = (log: string) => log) {
      mkdirSync(at(path), { recursive: true });
      write(folder, `home/.claude/projects/any/${n}.jsonl`, edit(logOf(n, { ...options, cwd: at(path) })));
    },
    /** The project of each listed session, by its number. */
    projects: (...args: string[]) =>
      Object.fromEntries(
        JSON.parse(succeed(folder, 'list', '--json', ...args)).map(({ sourceId, project }: any) => [
          parseInt(sourceId, 10),
          project,
        ]),
      ),
    /** Every name and byte in the store. */
    stored: () =>
      existsSync(join(folder, 'content')) ? JSON.stringify(textsBelow(join(folder, 'content'))) : '',
  };
}
