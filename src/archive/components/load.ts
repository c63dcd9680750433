// A team's components in Node, where a failure stops the command.
import { pathToFileURL } from 'node:url';
import type { Row } from '../../analysis/digest/rows.ts';
import { sessionUrl } from '../../model/anchor.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { placedCalls } from '../../model/walk.ts';
import type { Language } from '../../model/words/translate.ts';
import {
  noteComponentFailure,
  setTeamComponents,
  teamComponents,
  throwComponentFailure,
} from '../../ui/components/registry.ts';
import type { RenderPart } from '../../ui/components/runtime.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { moduleFile } from './compile.ts';
import { partsOf } from './settings.ts';

/** Text cannot look like this, because Preact escapes `<` and quotes in it. */
const BLOCKED_BY_POLICY =
  /<(?:script|style|iframe)\b|<(?:img|link)\b[^<]* (?:src|href)="(?:[a-z]+:|\/\/)| style="/;

function refuseBlocked(html: string | undefined): void {
  if (html && BLOCKED_BY_POLICY.test(html))
    throw new Error(
      'It has a script, a frame, an inline style or a file from elsewhere, which the pages’ Content-Security-Policy blocks. ' +
        'Use classes and the setting `stylesheet`, and inline SVG for pictures.',
    );
}

async function importRenderer(workspace: Workspace, key: string): Promise<RenderPart> {
  try {
    return (await import(pathToFileURL(moduleFile(workspace, key)).href)).default;
  } catch (error) {
    const files = [...new Set(partsOf(workspace.settings.components).values())];
    throw new UserError(
      `A component failed as it was loaded: ${messageOf(error)}\n` +
        `Look outside the functions in ${files.join(', ')}. That code runs both in Node and in browsers.`,
    );
  }
}

/** Makes this thread draw with the components compiled as `key`, or with none. */
export async function loadComponents(workspace: Workspace, key: string | undefined): Promise<void> {
  if (key === undefined) return setTeamComponents(undefined);
  const render = await importRenderer(workspace, key);
  const files = partsOf(workspace.settings.components);
  setTeamComponents({
    draw(part, props) {
      try {
        const html = render(part, props);
        // A card's children may be highlighted for an export, whose policy allows styles.
        if (!('call' in props && props.children)) refuseBlocked(html);
        return html;
      } catch (error) {
        noteComponentFailure(
          new UserError(
            `The component ${files.get(part)} (\`components.${part}\`) failed: ${messageOf(error)}`,
          ),
        );
        return undefined;
      }
    },
  });
}

function attempt(place: string, draw: () => unknown): void {
  throwComponentFailure();
  draw();
  try {
    throwComponentFailure();
  } catch (error) {
    throw new UserError(`${messageOf(error)}\nIt was drawing ${place}. The site was not changed.`);
  }
}

/** Browsers draw most cards and rows, so the build tries each once, and a fault never reaches a reader. */
export function tryCards({ id, turns }: ArchivedSession, language: Language): void {
  const components = teamComponents();
  if (!components) return;
  for (const { call, anchor } of turns.flatMap(placedCalls)) {
    attempt(`the call ${id}#${anchor} (status ${call.status})`, () =>
      components.draw(`cards.${call.tool}`, { call, language, children: null }),
    );
  }
}

export function tryRows(rows: Row[], language: Language): void {
  const components = teamComponents();
  if (!components) return;
  for (const row of rows) {
    attempt(`the session ${row.id}`, () =>
      components.draw('row', { row, href: sessionUrl(row.id), language, children: null }),
    );
  }
}
