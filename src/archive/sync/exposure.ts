// Whether a stranger could read the remote. Git is asked to, with none of the person's credentials.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { withoutCredentials } from '../projects/remote.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Clone } from './clone.ts';
import { type GitResult, NEVER_ASK, tryGit } from './git.ts';

/** A firewall may leave a guessed address without any answer, at every sync. */
const LIMITS_MS = { known: 60_000, guessed: 10_000 };
const SSH_ADDRESS =
  /^(?:git\+)?ssh:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)|^(?:[^/]*@)?([^/\\:]{2,}):(?!\/\/|:)\/?(.+)/;
/** How git reports that a server answered, and turned a stranger away. */
const TURNED_AWAY =
  /could not read Username|Authentication failed|not found|error: 40[134]|redirection|not valid: /i;
const ANSWERED = /returned error: \d/;
/** These offer public repositories over HTTPS, so no answer from them only means that this network blocks it. */
const PUBLIC_HOSTS =
  /^https:\/\/(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|git\.sr\.ht)\//i;

/** Whether a failure to read `address` shows that it is private. A server that is reached by SSH may have no web address. */
export const showsPrivacy = (address: string, isGuess: boolean, stderr: string): boolean =>
  TURNED_AWAY.test(stderr) || (isGuess && !ANSWERED.test(stderr) && !PUBLIC_HOSTS.test(address));

/** A remote may name its host by an alias from ssh's settings. */
function realHostOf(sshHost: string): string {
  const { stdout } = spawnSync('ssh', ['-G', '--', sshHost], { encoding: 'utf8' });
  return /^hostname (.+)$/m.exec(stdout ?? '')?.[1] ?? sshHost;
}

/** Where a stranger would try to read the remote. Undefined for a folder. */
export function strangersAddress(
  url: string,
  resolve: (host: string) => string = realHostOf,
): string | undefined {
  if (/^(?:https?|git):\/\//i.test(url)) return withoutCredentials(url);
  const [host, path] = (SSH_ADDRESS.exec(url) ?? []).slice(1).filter(Boolean);
  // GitHub and GitLab offer SSH on port 443 under a name of its own.
  return host && `https://${resolve(host).replace(/^(?:alt)?ssh\./, '')}/${path}`;
}

async function readAsStranger(clone: Clone, address: string, timeout: number): Promise<GitResult> {
  // The way to the server stays the person's.
  const config = (await clone.ask(['config', '--get-urlmatch', 'http', address])) ?? '';
  const route = [...config.matchAll(/^(http\.(?:proxy|sslca\w+|sslverify|sslbackend)) (.*)$/gm)];
  const home = mkdtempSync(join(tmpdir(), 'sessionbook-'));
  const env = {
    ...NEVER_ASK,
    HOME: home,
    USERPROFILE: home,
    NETRC: undefined,
    GIT_CONFIG_GLOBAL: join(home, 'none'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: undefined,
    GIT_CONFIG_PARAMETERS: undefined,
    GIT_DIR: home,
    LC_ALL: 'C',
  };
  try {
    const settings = route.flatMap(([, key, value]) => ['-c', `${key}=${value}`]);
    return await tryGit(home, [...settings, 'ls-remote', address, 'HEAD'], { env, timeout });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export async function refusePublicRemote(
  { settings }: Workspace,
  clone: Clone,
  urls: string[],
): Promise<void> {
  if (settings.sync.public) return;
  for (const url of urls) {
    const address = strangersAddress(url);
    if (!address) continue;
    const isGuess = address !== withoutCredentials(url);
    const { ok, stderr } = await readAsStranger(clone, address, LIMITS_MS[isGuess ? 'guessed' : 'known']);
    if (ok)
      throw new UserError(
        `Anyone can read ${address} without a login, so nothing is pushed there. Make the repository private. ` +
          "If the archive is meant to be public, set `sync: { public: true }` in the archive's settings.",
      );
    if (!showsPrivacy(address, isGuess, stderr))
      throw new UserError(
        `Could not tell whether ${address} is private, so nothing is pushed there yet.\n${stderr}`,
      );
  }
}
