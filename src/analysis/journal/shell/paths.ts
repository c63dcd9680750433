const ABSOLUTE = /^([/~]|[a-z]:)/i;

const NEEDS_TIDYING = /(?:^|\/)\.\.?(?:\/|$)|\/\/|\/$/;

export const isAbsolute = (path: string): boolean => ABSOLUTE.test(path);

/** Joins like a shell would, on any system's paths. The empty string is the starting folder. */
export function joinPath(base: string, path: string): string {
  const joined = (isAbsolute(path) || !base ? path : `${base}/${path}`).replaceAll('\\', '/');
  if (!NEEDS_TIDYING.test(joined)) return joined;
  const parts: string[] = [];
  for (const part of joined.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (joined.startsWith('/') ? '/' : '') + parts.join('/');
}

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
