// What every part of a transcript needs to know: where it is shown, and the session it belongs to.
import type { JSX } from 'preact';
import type { Highlight } from '../highlight/paint.ts';
import { type Formats, formats } from '../../model/words/format.ts';
import { TRANSCRIPT } from '../../model/words/index.ts';
import { type Language, type Translate, translator } from '../../model/words/translate.ts';
import { type CallFacts, callFactsOf } from '../../analysis/journal/index.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { Evidence } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import type { ToolCall } from '../../model/step.ts';
import { placedCalls } from '../../model/walk.ts';
import { inlinePrefix } from '../../model/element-ids.ts';

export interface RenderOptions {
  language: Language;
  /** The way to the site root. Without one this is a file on its own: nothing is cut, and subagents are inline. */
  root?: string;
  /** Long text is kept whole even on the site. */
  whole?: boolean;
  /** Shown away from the session's page, as in a note: ids get this prefix, and links lead to that page. */
  embed?: string;
  /** By default, the site's media folder. */
  mediaUrl?: (name: string) => string | undefined;
  /** Highlights ahead; see `withHighlighting`. By default the browser does it. */
  highlight?: Highlight;
}

export interface TranscriptView extends RenderOptions, CallFacts {
  tree: SessionTree;
  t: Translate<keyof typeof TRANSCRIPT.en>;
  format: Formats;
  /** Goes before every id. */
  prefix: string;
  /** The session's folder as a link can start with it; empty on its own page. */
  folder: string;
  /** For each subagent that some call names, the first such call. */
  hosts: Map<string, ToolCall>;
  /** The address of a turn, step or call, here or in a subagent. */
  href(evidence: Evidence): string;
  /** A subagent's transcript, in a file on its own. `Transcript` supplies it, as cards cannot import that. */
  inline?: (child: SessionTree) => JSX.Element;
}

function hostsIn({ session, children }: SessionTree): Map<string, ToolCall> {
  const hosts = new Map<string, ToolCall>();
  for (const { call } of children.length > 0 ? session.turns.flatMap(placedCalls) : []) {
    for (const id of call.subagents ?? []) if (!hosts.has(id)) hosts.set(id, call);
  }
  return hosts;
}

export function createView(
  tree: SessionTree,
  options: RenderOptions,
  prefix: string = options.embed ?? '',
): TranscriptView {
  const { language, root, embed } = options;
  const folder = embed === undefined ? '' : root + sessionUrl(tree.session.id);
  return {
    ...options,
    whole: options.whole || root === undefined,
    mediaUrl: options.mediaUrl ?? ((name) => (root === undefined ? undefined : `${root}media/${name}`)),
    tree,
    t: translator(TRANSCRIPT, language),
    format: formats(language),
    prefix,
    folder,
    hosts: hostsIn(tree),
    ...callFactsOf(tree),
    href({ anchor, session }) {
      if (root === undefined) return `#${session ? inlinePrefix(session) : prefix}${anchor}`;
      return session ? root + sessionUrl(session, anchor) : `${folder}#${anchor}`;
    },
  };
}
