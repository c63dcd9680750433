import { execFile } from 'node:child_process';
import { UserError } from '../../model/errors.ts';
import { OTHER_REPOSITORY } from '../../system/git.ts';

export interface GitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
  timeout?: number;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  /** Without the credentials that a URL may carry. */
  stderr: string;
}

const USUAL_ENV = {
  ...OTHER_REPOSITORY,
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_HTTP_LOW_SPEED_LIMIT: '1',
  GIT_HTTP_LOW_SPEED_TIME: '60',
};

/** Makes git, ssh and credential managers fail where they would ask. */
export const NEVER_ASK = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
};

export function tryGit(
  cwd: string,
  args: string[],
  { input, env, timeout }: GitOptions = {},
): Promise<GitResult> {
  const options = {
    cwd,
    env: { ...process.env, ...USUAL_ENV, ...env },
    timeout,
    maxBuffer: Infinity,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, { ...options, encoding: 'buffer' }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT')
        return reject(new UserError('Sharing needs git. Install it, or put it on the PATH.'));
      const said = error?.killed ? 'It gave no answer in time.' : stderr.toString().trim();
      resolve({ ok: !error, stdout, stderr: said.replace(/(?<=:\/\/)[^/\s]*@/g, '') });
    });
    // Git may end without reading it, which its exit code then tells.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export const textOf = ({ stdout }: GitResult): string => stdout.toString().trimEnd();

/** What git prints. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(cwd, args, options);
  if (!result.ok) throw new UserError(`git ${args[0]} failed in ${cwd}:\n${result.stderr}`);
  return textOf(result);
}

/** Undefined where git has no answer. */
export async function gitAnswer(
  cwd: string,
  args: string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const result = await tryGit(cwd, args, options);
  return result.ok ? textOf(result) : undefined;
}

/** For output and input with `-z`. */
export const fieldsOf = (output: string): string[] => output.split('\0').filter(Boolean);
export const asFields = (fields: string[]): string => fields.map((field) => `${field}\0`).join('');
