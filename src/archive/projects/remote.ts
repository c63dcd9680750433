// Git remotes, which name one repository in many spellings.
import { type Path, pathOf } from './location.ts';

export interface RemoteAddress {
  /** Absent for a remote that is a folder. */
  host?: string;
  /** Such as owner and name. */
  path: Path;
}

/** A URL, or scp's `host:path`. The colon in a mask is followed by a space. */
const HOST = /^[\w+.-]+:\/\/(?:[^/]*@)?([^/]*?)(?::\d+)?\/|^(?:[^/]*@)?([^/\\]{2,}?):(?! )/;
/** What Azure DevOps and Bitbucket put into the address of only one protocol. */
const PROTOCOL_PART = /^(?:v3|scm)\/|_git\//g;

export const trimRemote = (address: string): string => address.replace(/(?:\.git)?[\\/]*$/i, '');

export function parseRemote(address: string): RemoteAddress | undefined {
  const [start = '', urlHost, scpHost] = HOST.exec(address) ?? [];
  const path = pathOf(trimRemote(address.slice(start.length)).replace(PROTOCOL_PART, '')).filter(Boolean);
  return path.length > 0 ? { host: urlHost || scpHost, path } : undefined;
}

export const withHost = ({ host, path }: RemoteAddress): Path => (host ? [host, ...path] : path);

/** A URL may carry a user, a password or a token. */
export const withoutCredentials = (address: string): string =>
  address.includes('://') ? address.replace(/(?<=:\/\/).*@|[?#].*/g, '') : address;
