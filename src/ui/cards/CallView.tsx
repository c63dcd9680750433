// A call and its result, as one row that opens.
import type { ComponentChildren, JSX } from 'preact';
import { keyLinesOf, wentWrong } from '../../analysis/journal/index.ts';
import { textHtml } from '../markdown/text.ts';
import { callAnchor } from '../../model/anchor.ts';
import type { ToolCard } from '../../model/card.ts';
import { durationOf } from '../../model/stats.ts';
import type { ToolCall } from '../../model/step.ts';
import { teamComponents } from '../components/registry.ts';
import { dotted } from '../transcript/counts.tsx';
import { glyph } from '../transcript/Glyph.tsx';
import { Images } from '../transcript/Images.tsx';
import { rowSummary } from '../transcript/Row.tsx';
import { Subagent } from '../transcript/Subagent.tsx';
import { SubagentLink } from '../transcript/SubagentLink.tsx';
import { copyLink, markup, words } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { type CardFace, type Face, toned } from './card.tsx';
import { genericFace, scriptFace, shellFace } from './command-cards.tsx';
import { changeFace, readFace, searchFace } from './file-cards.tsx';
import { Source } from './listings.tsx';
import { delegateFace, planFace, questionFace, todoFace, webFace } from './prose-cards.tsx';

const FACES: { [Kind in ToolCard['kind']]: CardFace<Kind> } = {
  shell: shellFace,
  read: readFace,
  edit: changeFace,
  write: changeFace,
  search: searchFace,
  web: webFace,
  todo: todoFace,
  question: questionFace,
  plan: planFace,
  delegate: delegateFace,
  script: scriptFace,
  generic: genericFace,
};

/** Shorter calls give their time only in the small print. */
const NOTABLE_DURATION = 1000;

function statusOf(
  { t }: TranscriptView,
  { status, approval, card }: ToolCall,
  { result }: Face,
): ComponentChildren {
  if (approval?.outcome === 'pending') return toned('open', t('approval.pending'));
  if (status === 'ok') return result;
  if (status === 'failed')
    return card.kind === 'shell' && (card.exitCode || card.timedOut)
      ? result
      : toned('bad', t('status.failed'));
  return toned('open', t(`status.${status}`));
}

function subagentView(view: TranscriptView, call: ToolCall, id: string): JSX.Element {
  const child = view.tree.children.find(({ session }) => session.id === id);
  if (!child) return <p class="muted">{view.t('subagentMissing')}</p>;
  return view.hosts.get(id) === call ? (
    <Subagent view={view} child={child} />
  ) : (
    <SubagentLink view={view} id={id} />
  );
}

function rawInput(view: TranscriptView, { tool, input }: ToolCall): JSX.Element | undefined {
  if (!view.whole || input === undefined) return undefined;
  const isText = typeof input === 'string';
  return (
    <details class="aside raw">
      <summary>
        {view.t('rawInput')} · {words(tool)}
      </summary>
      <Source
        view={view}
        text={isText ? input : JSON.stringify(input, undefined, 2)}
        language={isText || view.highlight ? undefined : 'json'}
      />
    </details>
  );
}

function failureView(view: TranscriptView, call: ToolCall): JSX.Element | undefined {
  const lines = keyLinesOf(call);
  const pass = call.card.kind === 'shell' ? view.laterPass(call) : undefined;
  if (lines.length === 0 && !pass) return undefined;
  return (
    <div class="failure">
      {lines.length > 0 && <samp {...markup(textHtml(lines.join('\n')))} />}
      {pass && (
        <a class="good" href={view.href(pass)}>
          {glyph('done')} {view.t('laterPass')}
        </a>
      )}
    </div>
  );
}

interface Props {
  view: TranscriptView;
  call: ToolCall;
  /** The anchor of its step or script. */
  within: string;
  block?: number;
  open?: boolean;
}

export function CallView({ view, call, within, block, open }: Props): JSX.Element {
  const { t, format } = view;
  const { card, approval } = call;
  const anchor = callAnchor(within, call);
  const face = (FACES[card.kind] as CardFace<ToolCard['kind']>)(view, card, call);
  const own = teamComponents()?.draw(`cards.${call.tool}`, {
    call,
    language: view.language,
    children: face.body,
  });
  const failed = wentWrong(call);
  const duration = durationOf(call) ?? 0;
  const status = statusOf(view, call, face);
  const time = duration >= NOTABLE_DURATION && (
    <span class="time">{`${status ? ' · ' : ''}${format.duration(duration)}`}</span>
  );
  const result = time ? [status || '', time] : status;
  const notes = dotted([
    ...(face.notes ?? []),
    duration > 0 && format.duration(duration),
    approval && words([t(`approval.${approval.outcome}`), approval.reason].filter(Boolean).join(': ')),
    call.truncated && t('truncated'),
    !view.whole && (
      <a data-load="raw" href={`${view.folder}session.json`}>
        {t('rawInput')}
      </a>
    ),
  ]);
  return (
    <div
      class={failed ? 'call failed' : 'call'}
      id={view.prefix + anchor}
      data-kind={card.kind}
      data-block={block}
    >
      <details class="row" open={open || own !== undefined}>
        {rowSummary({ icon: failed ? 'failed' : card.kind, verb: face.verb, target: face.target, result })}
        <div class="body">
          {call.subagents?.map((id) => subagentView(view, call, id))}
          {own === undefined ? face.body : <div class="own-card" {...markup(own)} />}
          {call.images && <Images view={view} images={call.images} />}
          {notes.length > 0 && <p class="notes">{notes}</p>}
          {rawInput(view, call)}
        </div>
      </details>
      {copyLink(view, anchor, t('linkToCall'))}
      {failed && failureView(view, call)}
      {call.nested && (
        <div class="nested">
          {call.nested.map((nested) => (
            <CallView view={view} call={nested} within={anchor} />
          ))}
        </div>
      )}
    </div>
  );
}
