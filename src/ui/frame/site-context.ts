// What the pipeline hands to the pages.
import type { Snag } from '../../analysis/struggles/snag.ts';
import type { Language } from '../../model/words/translate.ts';
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';

/** The same for every page. Paths are from the site root. */
export interface Site {
  title: string;
  language: Language;
  accent?: string;
  logo?: string;
  stylesheet?: string;
  /** The team's own: the key of their compiled code, and the script that draws them in browsers. */
  components?: { key: string; script?: string };
  indexable: boolean;
  pauseCeiling: number;
  hasSearch: boolean;
  hasNotes: boolean;
  demo: boolean;
  isEncrypted?: boolean;
  version: string;
  /** For each entry in src/site/entries, such as `session.js`, its path. */
  assets: Record<string, string>;
}

export interface SessionLink {
  id: string;
  title: string;
  /** Of the call that started the next session down. */
  anchor?: string;
}

/** A note that points at a session. */
export interface Backlink {
  session: string;
  title: string;
  url: string;
}

export interface SessionInput {
  tree: SessionTree;
  journal: Journal;
  /** None for a subagent, whose snags are on its family's page. */
  snags: Snag[];
  /** For a subagent, the sessions above it, topmost first. */
  ancestors: SessionLink[];
  backlinks?: Backlink[];
}

export interface OutputFile {
  path: string;
  content: string | Uint8Array;
}

/** A file that is costly to make, and is made only when its `key` is not that of the published one. */
export interface DeferredFile {
  path: string;
  key: string;
  write(): string | Promise<string>;
}
