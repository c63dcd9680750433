// One file that holds a session's page with its styles, script, images and replay data.
import { renderToString } from 'preact-render-to-string';
import { accentCss } from '../frame/accent.ts';
import type { Highlight } from '../highlight/paint.ts';
import { LOCALES } from '../../model/words/index.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import { imagesOf, placedCalls, subtrees } from '../../model/walk.ts';
import { quote } from '../../analysis/export/formats/characters.ts';
import type { Selection } from '../../analysis/export/select.ts';
import { Body } from './Body.tsx';
import { DATA_ID, type Kit, KIT_PATH, type Look } from './kit.ts';

export interface HtmlHost {
  look: Look;
  /** A file of the site, by its path from the root; undefined if there is none. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** Skips the highlighting. */
  draft?: boolean;
}

export interface ReplayData {
  tree: SessionTree;
  journal?: Journal;
  pauseCeiling: number;
}

function treeOf({ session, children, choices }: Selection): SessionTree {
  if (choices.subagents === 'inline') return { session, children: children.map(treeOf) };
  if (choices.view !== 'conversation') {
    // A card that names an absent subagent would say that its log is lost.
    const turns = structuredClone(session.turns);
    for (const { call } of turns.flatMap(placedCalls)) delete call.subagents;
    return { session: { ...session, turns }, children: [] };
  }
  const { title, turns } = session;
  const nameless = { id: 'session', sourceId: '', agent: '', agentName: '', project: '', running: false };
  return { session: { ...nameless, counts: {}, title, turns } as ArchivedSession, children: [] };
}

const BASE64_CHUNK = 0x2000;

function dataUrl(name: string, bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BASE64_CHUNK)
    binary += String.fromCharCode(...bytes.subarray(at, at + BASE64_CHUNK));
  return `data:image/${name.split('.')[1]?.replace('jpg', 'jpeg')};base64,${btoa(binary)}`;
}

async function readImages(tree: SessionTree, { read }: HtmlHost): Promise<Map<string, string | undefined>> {
  const images = subtrees(tree).flatMap(({ session }) => session.turns.flatMap(imagesOf));
  const names = [...new Set(images.flatMap(({ media }) => media ?? []))];
  const found = await Promise.all(names.map((name) => read(`media/${name}`)));
  return new Map(names.map((name, at) => [name, found[at] && dataUrl(name, found[at])]));
}

const policyFor = ({ scriptHash }: Kit): string =>
  `default-src 'none'; script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'`;

export async function writeHtml(selection: Selection, host: HtmlHost): Promise<string> {
  const { language, accent, stylesheet, pauseCeiling } = host.look;
  const readText = async (path: string): Promise<string> => new TextDecoder().decode(await host.read(path));
  const kit = JSON.parse(await readText(KIT_PATH)) as Kit;
  const css = [kit.css, accent && accentCss(accent), stylesheet && (await readText(stylesheet))]
    .filter(Boolean)
    .join('\n');
  const tree = treeOf(selection);
  const journal = selection.journal();
  const images = await readImages(tree, host);
  const data = quote({ tree, journal, pauseCeiling } satisfies ReplayData).replaceAll('<', '\\u003c');

  const render = (highlight: Highlight): string =>
    `<!doctype html>\n${renderToString(
      <html lang={LOCALES[language]}>
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content={policyFor(kit)} />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="referrer" content="no-referrer" />
          <meta name="robots" content="noindex" />
          <meta name="generator" content={`sessionbook ${selection.version}`} />
          <title>{tree.session.title}</title>
          <link rel="icon" href="data:," />
          <style dangerouslySetInnerHTML={{ __html: css.replace(/<\/(?=style)/gi, '<\\/') }} />
        </head>
        <body>
          <Body
            selection={selection}
            tree={tree}
            options={{ language, highlight, mediaUrl: (name) => images.get(name) }}
          />
          <script type="application/json" id={DATA_ID} dangerouslySetInnerHTML={{ __html: data }} />
          <script type="module" dangerouslySetInnerHTML={{ __html: kit.script }} />
        </body>
      </html>,
    )}\n`;
  if (host.draft) return render(() => undefined);
  return (await import('../highlight/highlighter.ts')).withHighlighting(render);
}
