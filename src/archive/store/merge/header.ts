import type { SessionHeader } from '../../../model/session.ts';

/** A title, a repository or a subagent may be known from files that have gone since, so `later` erases few fields. */
export function joinHeaders(earlier: SessionHeader, later: SessionHeader): SessionHeader {
  const known = Object.entries(later).filter(([, value]) => value !== undefined);
  const hashes = Object.entries(earlier.nameHashes ?? {}).filter(
    ([field]) => !later[field as keyof SessionHeader],
  );
  return {
    ...earlier,
    ...Object.fromEntries(known),
    nameHashes: hashes.length > 0 ? { ...Object.fromEntries(hashes), ...later.nameHashes } : later.nameHashes,
    unknown: later.unknown,
    forkedFrom: later.forkedFrom,
  };
}

/** A copy may lack the files of some subagents. */
export function joinChildren(leading: SessionHeader, other: SessionHeader): string[] | undefined {
  return other.children ? [...new Set([...(leading.children ?? []), ...other.children])] : leading.children;
}
