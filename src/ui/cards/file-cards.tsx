// Cards for reading, changing and finding files.
import type { JSX } from 'preact';
import type { CardOf, FileChange } from '../../model/card.ts';
import { changesOf, countLines } from '../../model/changes.ts';
import { shownOutput } from '../../model/shown-output.ts';
import type { ToolCall } from '../../model/step.ts';
import { lineCounts } from '../transcript/counts.tsx';
import { pathOf } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { type CardFace, codeTarget, type Face, outputOf, plainTarget } from './card.tsx';
import { Diff } from './Diff.tsx';
import { FileText, Hits, linesOf } from './listings.tsx';

export const readFace: CardFace<'read'> = (view, card, call) => {
  const count = call.output && !shownOutput(call) ? linesOf(call.output).length : 0;
  const start = card.startLine ?? 1;
  const isPart = start > 1 || (card.totalLines ?? 0) > count + 1;
  return {
    verb: view.t('read'),
    target: pathOf(view, card.path),
    result:
      count > 0 &&
      (isPart ? view.t('lineRange', { start, end: start + count - 1 }) : view.t('lines', { count })),
    body: count > 0 ? <FileText view={view} card={card} text={call.output} /> : outputOf(view, call),
  };
};

function changeView(
  view: TranscriptView,
  { path, action, movedTo, hunks }: FileChange,
  isAlone: boolean,
): JSX.Element {
  return (
    <>
      {(!isAlone || movedTo) && (
        <p class="file-head">
          {action !== 'update' && <b>{view.t(action)}</b>}
          {pathOf(view, path)}
          {movedTo && <>→ {pathOf(view, movedTo)}</>}
          {lineCounts(countLines(hunks))}
        </p>
      )}
      {hunks.length > 0 && <Diff view={view} path={movedTo ?? path} hunks={hunks} />}
    </>
  );
}

export const changeFace = (view: TranscriptView, card: CardOf<'edit' | 'write'>, call: ToolCall): Face => {
  const changes = changesOf(card);
  const only = changes.length === 1 ? changes[0] : undefined;
  const names = changes.map(({ path }) => path.split(/[/\\]/).at(-1)).join(', ');
  return {
    verb: view.t(card.kind === 'edit' && only && only.action !== 'update' ? only.action : card.kind),
    target: only ? pathOf(view, only.path) : <code>{plainTarget(names)}</code>,
    result: lineCounts(countLines(changes.flatMap(({ hunks }) => hunks))),
    body: (
      <>
        {outputOf(view, call)}
        {changes.map((change) => changeView(view, change, change === only))}
      </>
    ),
  };
};

export const searchFace: CardFace<'search'> = (view, { pattern, path, hits, truncated }, call) => ({
  verb: view.t(pattern ? 'search' : 'list'),
  target: pattern ? codeTarget(pattern) : pathOf(view, path ?? '.'),
  result:
    hits &&
    view.t(hits.some(({ text }) => text !== undefined) || hits.length === 0 ? 'hits' : 'files', {
      count: hits.length,
    }),
  body: hits?.length ? <Hits view={view} hits={hits} /> : outputOf(view, call),
  notes: [pattern && path && pathOf(view, path), truncated && !call.truncated && view.t('truncated')],
});
