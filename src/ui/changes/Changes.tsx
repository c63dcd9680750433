// The Changes depth: each file once, and beside each hunk why it was made.
import type { ComponentChildren, JSX } from 'preact';
import type { ChangedFile, Pass, Reason } from '../../analysis/changes/changed-files.ts';
import { sumLines } from '../../model/changes.ts';
import type { Journal } from '../../model/journal.ts';
import { CHANGES } from '../../model/words/index.ts';
import { type Translate, translator } from '../../model/words/translate.ts';
import { Diff } from '../cards/Diff.tsx';
import { fileAnchor } from '../session/depths.ts';
import { label, lineCounts } from '../transcript/counts.tsx';
import { words } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';

interface Context {
  view: TranscriptView;
  t: Translate<keyof typeof CHANGES.en>;
}

const REASONS_IN_SIGHT = 3;

/** Edits in a row often share their request or explanation, which is then said once. */
function Reasons({ view, t, reasons }: Context & { reasons: Reason[] }): JSX.Element {
  const told = reasons.filter(
    ({ request, explanation }, index) =>
      request.anchor !== reasons[index - 1]?.request.anchor ||
      explanation !== reasons[index - 1]?.explanation,
  );
  const rows = told.map(({ request, explanation, evidence }, index) => (
    <>
      {request.anchor !== told[index - 1]?.request.anchor && (
        <p class="asked">
          <b>{t('asked')}</b> <a href={view.href(request)}>{words(request.text || t('noRequest'))}</a>
        </p>
      )}
      <p>
        {explanation && <b>{t('agent')}</b>} {explanation && words(explanation)}{' '}
        <a class="to-edit" href={view.href(evidence)}>
          {t('toEdit')}
        </a>
      </p>
    </>
  ));
  const folded = rows.length > REASONS_IN_SIGHT + 1 ? rows.splice(REASONS_IN_SIGHT) : [];
  return (
    <div class="reasons">
      {rows}
      {folded.length > 0 && (
        <details>
          <summary>{t('moreEdits', { count: folded.length })}</summary>
          {folded}
        </details>
      )}
    </div>
  );
}

function PassView({ file, pass, ...context }: Context & { file: ChangedFile; pass: Pass }): JSX.Element {
  const { view, t } = context;
  const { hunks, command, overwrites, deletes } = pass;
  const explained = (by: number[], content: ComponentChildren): JSX.Element => (
    <div class="hunk">
      <Reasons {...context} reasons={by.map((index) => file.reasons[index]!)} />
      {content}
    </div>
  );
  // Neighbouring hunks of the same edits share their reasons.
  const runs = hunks.reduce<Pass['hunks'][]>((all, hunk) => {
    if (all.at(-1)?.[0]!.by.join() === hunk.by.join()) all.at(-1)!.push(hunk);
    else all.push([hunk]);
    return all;
  }, []);
  const nothing = command ? 'byCommand' : deletes ? 'deleted' : pass.by.length > 1 ? 'cancelled' : 'noLines';
  return (
    <>
      {pass !== file.passes[0] && <p class="pass-note">{t(command ? 'thenCommand' : 'thenApart')}</p>}
      {overwrites && <p class="pass-note">{t('overwritten')}</p>}
      {runs.map((run) => explained(run[0]!.by, <Diff view={view} path={file.paths.at(-1)!} hunks={run} />))}
      {runs.length === 0 &&
        explained(
          pass.by,
          <p class="no-diff">
            {t(nothing)} {command && <code>{words(command)}</code>}
          </p>,
        )}
    </>
  );
}

export function Changes({
  view,
  journal,
  files,
}: {
  view: TranscriptView;
  journal: Journal;
  files: ChangedFile[];
}): JSX.Element {
  const t = translator(CHANGES, view.language);
  const anchors = new Map(journal.files.map(({ path }, index) => [path, fileAnchor(index)]));
  if (files.length === 0) return <p class="changes-total">{t('none')}</p>;
  return (
    <>
      <p class="changes-total">
        {t('files', { count: files.length })} {lineCounts(sumLines(files))} · {t('net')}
      </p>
      {files.map((file) => {
        const [path, ...earlier] = file.paths.toReversed();
        return (
          <details
            class="changed-file"
            id={anchors.get(path!)}
            data-also={earlier.map((each) => anchors.get(each)).join(' ')}
            open
          >
            <summary>
              <code>{words(path!)}</code>
              {file.action !== 'update' && label(t(file.action))}
              {earlier[0] && <span class="muted">{words(t('renamed', { path: earlier.at(-1)! }))}</span>}
              <span class="muted">{t('edits', { count: file.reasons.length })}</span>
              {lineCounts(file)}
            </summary>
            {file.passes.map((pass) => (
              <PassView view={view} t={t} file={file} pass={pass} />
            ))}
          </details>
        );
      })}
    </>
  );
}
