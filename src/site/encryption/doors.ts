// The files of an encrypted site that anyone can read.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Member } from '../../archive/catalog/catalog.ts';
import { AGENTS } from '../../model/agents.ts';
import { archiveId } from '../../system/id.ts';
import { LIB_DIR } from '../../system/program.ts';
import type { OutputFile } from '../../ui/frame/site-context.ts';
import { doorPage } from './door-page.ts';
import { BORROWED_PAGES, COMMON_PAGES, type Lock, LOCK_FILE, PUBLIC_FILES } from './layout.ts';

/**
 * Loads the door's script from `root`, or else from the nearest folder above: a host shows 404.html at any
 * address. The page's own address counts as a folder, with or without its slash.
 */
const loader = (root: string): string =>
  `(function load(root){const script=document.createElement("script");script.src=root+"${PUBLIC_FILES.door}";` +
  'script.onerror=()=>root.pathname!="/"&&load(new URL("..",root));document.head.append(script)})' +
  `(new URL("${root}",new URL("#",location).href.replace(/(\\/(index\\.html)?)?[?#].*/,"/")))`;

export function doorAt(depth: number): string {
  const script = loader('../'.repeat(depth) || './');
  return doorPage(`<script>${script}</script>`, `'sha256-${hash('sha256', script, 'base64')}'`);
}

/** All but the sessions' doors. The lock comes last, once all that it opens is there. */
export const publicFiles = (lock: Lock): OutputFile[] => [
  { path: '.nojekyll', content: '' },
  ...Object.values(PUBLIC_FILES).map((path) => ({
    path,
    content: readFileSync(join(LIB_DIR, 'unlock', path)),
  })),
  ...[...COMMON_PAGES, ...BORROWED_PAGES].map((page) => ({
    path: `${page}index.html`,
    content: doorAt(page.split('/').length - 1),
  })),
  { path: '404.html', content: doorAt(0) },
  { path: LOCK_FILE, content: JSON.stringify(lock) },
];

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/**
 * Whether the session's id may be seen. Where two logs have the same id, the second's is a hash of its first
 * words, against which guesses could be checked unless a random id went into the hash too.
 */
export const hasOpaqueId = ({ id, sourceId, parent }: Member): boolean =>
  parent !== undefined || UUID.test(sourceId) || AGENTS.some((agent) => id === archiveId(agent, sourceId));
