// Addresses made from names that come out of logs. The build and the browser must agree on them.

/** FNV-1a: the browser has no synchronous hash of its own. */
export function hashName(name: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|(com|lpt)\d)$/;

/** Safe in a URL and on any file system. A name that had to change gets a hash, which keeps it unique. */
export function projectSlug(project: string): string {
  const plain =
    project
      .slice(0, 48)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'project';
  return plain === project && !RESERVED_ON_WINDOWS.test(plain)
    ? plain
    : `${plain}--${hashName(project).toString(36)}`;
}

export const projectUrl = (project: string): string => `projects/${projectSlug(project)}/`;

/** `?name=value`, with slashes left readable; empty without values. */
export function queryString(values: Record<string, string> | string[][]): string {
  const query = new URLSearchParams(values).toString().replaceAll('%2F', '/');
  return query && `?${query}`;
}

/** A file's history, from the site root. */
export const fileUrl = ({ path, project }: { path: string; project: string }): string =>
  `files/${queryString({ path, project })}`;
