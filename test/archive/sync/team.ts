// A bare repository, and people who each have a home of their own and run the real command in it.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { withLock } from '../../../src/system/lock.ts';
import { COMMAND, environment } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { logOf, type LogOptions, write } from '../../team.ts';

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 120_000, interval: 200 });

export class Person {
  readonly folder = realpathSync(scratch());
  readonly home = join(this.folder, 'home');
  readonly hookFolder = join(this.home, '.local/share/sessionbook/hook');
  /** Without the folders of a PATH, which may hold agents. */
  readonly env: NodeJS.ProcessEnv = { ...environment(this.folder), PATH: '/usr/bin:/bin' };
  clone = '';
  command = COMMAND;

  constructor(name: string) {
    write(this.home, '.gitconfig', `[user]\nname = ${name}\nemail = person@example.com\n`);
    mkdirSync(join(this.home, '.claude'));
    onTestFinished(() => this.stopWatcher());
  }

  at(path: string) {
    return join(this.home, path);
  }

  read(path: string) {
    return readFileSync(this.at(path), 'utf8');
  }

  git(...args: string[]) {
    return execFileSync('git', args, {
      cwd: this.clone || this.home,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** Writes the log of session `n`. `edit` changes its text. */
  work(n: number, project: string, options: LogOptions = {}, edit = (log: string) => log) {
    const cwd = this.at(`code/${project}`);
    if (!existsSync(cwd)) {
      this.git('init', '-q', cwd);
      this.git('-C', cwd, 'remote', 'add', 'origin', `https://git.invalid/acme/${project}.git`);
    }
    write(this.home, `.claude/projects/any/${n}.jsonl`, edit(logOf(n, { ...options, cwd })));
  }

  deleteLog(n: number) {
    rmSync(this.at(`.claude/projects/any/${n}.jsonl`));
  }

  run(args: string[], cwd = this.home) {
    return new Promise<{ ok: boolean; stdout: string; stderr: string }>((resolve) =>
      execFile(process.execPath, [this.command, ...args], { cwd, env: this.env }, (error, stdout, stderr) =>
        resolve({ ok: !error, stdout, stderr }),
      ),
    );
  }

  async succeed(...args: string[]) {
    const { ok, stdout, stderr } = await this.run(args);
    if (!ok) throw new Error(`sessionbook ${args.join(' ')} failed:\n${stderr}`);
    return stdout;
  }

  async join(archive: string, ...args: string[]) {
    const output = await this.succeed('join', archive, '--yes', '--project', 'shop', ...args);
    this.clone = /^Joined +(.+), as /m.exec(output)![1]!;
    return output;
  }

  async status() {
    return JSON.parse(await this.succeed('status', '--json'));
  }

  /** Runs Claude Code's hook as it stands in the settings, with no environment at all. */
  fireHook() {
    const { command } = JSON.parse(this.read('.claude/settings.json')).hooks.Stop.at(-1).hooks[0];
    return execFileSync('/bin/sh', ['-c', command], { env: {}, input: '{}', encoding: 'utf8' });
  }

  /** A watcher ends when it finds no setup. */
  async stopWatcher() {
    rmSync(join(this.hookFolder, 'setup.json'), { force: true });
    await withLock(join(this.hookFolder, 'watcher.lock'), async () => {});
  }
}

export class Team {
  readonly url = join(realpathSync(scratch()), 'archive.git');
  /** Has a clone, but has not joined. */
  readonly lead = new Person('lead');

  constructor(settings: object = {}) {
    // Its default branch is one that nobody pushes, as after a plain `git init --bare`.
    this.lead.git('init', '-q', '--bare', '-b', 'master', this.url);
    this.lead.git('init', '-q', '-b', 'main', 'archive');
    this.lead.clone = this.lead.at('archive');
    this.lead.git('remote', 'add', 'origin', this.url);
    this.commit({ 'sessionbook.config.json': JSON.stringify(settings), 'content/notes/a.md': '# A\n' });
  }

  /** Somebody who has joined with the project `shop`, before it had a session. */
  async member(name: string, ...args: string[]) {
    const person = new Person(name);
    await person.join(this.url, ...args);
    return person;
  }

  /** The lead pushes these files. */
  commit(files: Record<string, string>) {
    if (this.git('branch')) this.lead.git('pull', '-q', 'origin', 'main');
    for (const [path, text] of Object.entries(files)) write(this.lead.clone, path, text);
    this.lead.git('add', '.');
    this.lead.git('commit', '-qm', 'Change the archive');
    this.lead.git('push', '-q', 'origin', 'main');
  }

  git(...args: string[]) {
    return this.lead.git('-C', this.url, ...args);
  }

  files() {
    return this.git('ls-tree', '-r', '--name-only', 'main');
  }

  /** Every name and line that was ever pushed. */
  history() {
    return this.git('log', '--all', '-p', '--text');
  }

  async offline<Result>(work: () => Promise<Result>) {
    renameSync(this.url, `${this.url}.away`);
    return work().finally(() => renameSync(`${this.url}.away`, this.url));
  }
}

export const sayPrivate = (log: string) => log.replace(/Trim (\w+x3z)/, '#private $1');
