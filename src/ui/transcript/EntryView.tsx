import type { ComponentChildren, JSX } from 'preact';
import { clip, isWebUrl } from '../markdown/text.ts';
import { stepAnchor } from '../../model/anchor.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Entry, EntryOf, Prompt, Turn } from '../../model/turn.ts';
import { Output } from '../cards/listings.tsx';
import { markLabels } from './counts.tsx';
import { glyph, type GlyphName } from './Glyph.tsx';
import { Images } from './Images.tsx';
import type { ContextMarks, EntrySlice } from './layout.ts';
import { Row } from './Row.tsx';
import { preview, StepView } from './StepView.tsx';
import { SubagentLink } from './SubagentLink.tsx';
import { Prose, words } from './text.tsx';
import type { TranscriptView } from './view.ts';

const isLong = (text: string): boolean => text.length > 1600 || text.split('\n', 25).length > 24;

function promptView(view: TranscriptView, { from, delivery, text, images, files }: Prompt): JSX.Element {
  const origin = from === 'agent' ? 'task' : delivery;
  return (
    <>
      {origin && <p class="origin">{view.t(origin)}</p>}
      {text && <Prose view={view} text={text} />}
      {isLong(text) && (
        <details class="unclamp">
          <summary>
            <span>{view.t('showAll')}</span>
            <span>{view.t('showLess')}</span>
          </summary>
        </details>
      )}
      {images && <Images view={view} images={images} />}
      {files && (
        <p class="labels">
          {files.map((name) => (
            <span class="label">
              {glyph('file')} {words(name)}
            </span>
          ))}
        </p>
      )}
    </>
  );
}

export const remark = (
  icon: GlyphName,
  tone: string,
  title: string,
  text?: ComponentChildren,
): JSX.Element => (
  <p class={`remark ${tone}`}>
    {glyph(icon)}
    <span>
      <b>{title}</b> {text}
    </span>
  </p>
);

function commandView(
  view: TranscriptView,
  { kind, text, output, exitCode, failed }: EntryOf<'command'>,
): JSX.Element {
  const failure = exitCode ? view.t('exit', { code: exitCode }) : failed && view.t('status.failed');
  const line = oneLine(text, 120);
  return (
    <Row
      kind="typed"
      icon="shell"
      verb={view.t('userCommand')}
      target={<code>{words(line)}</code>}
      result={failure && <span class="bad">{failure}</span>}
    >
      {(kind === 'shell' || line !== text) && <Output view={view} text={text} />}
      {output ? <Output view={view} text={output} /> : <p class="muted">{view.t('noOutput')}</p>}
    </Row>
  );
}

function compactionView(
  view: TranscriptView,
  { summary, error, tokensBefore }: EntryOf<'compaction'>,
): JSX.Element {
  const { t, format } = view;
  return (
    <details class="divider">
      <summary>
        {glyph('compaction')}
        <b>{t(error === undefined ? 'compaction' : 'compactionFailed')}</b>
        {tokensBefore !== undefined && (
          <span>{t('compactedFrom', { tokens: format.compact(tokensBefore) })}</span>
        )}
      </summary>
      <div class="body">
        <Prose view={view} text={error || summary || t('noSummary')} />
      </div>
    </details>
  );
}

function noticeView(view: TranscriptView, { kind, topic, text }: EntryOf<'notice'>): JSX.Element {
  const title = view.t(topic ? `topic.${topic}` : `notice.${kind}`);
  const [icon, tone] = kind === 'error' ? (['failed', 'bad'] as const) : (['info', 'muted'] as const);
  if (text.length > 400) {
    return (
      <Row kind={tone} icon={icon} verb={title} target={preview(text)}>
        <Output view={view} text={text} />
      </Row>
    );
  }
  const isLink = isWebUrl(text) && !/\s/.test(text);
  return remark(
    icon,
    tone,
    title,
    isLink ? (
      <a href={text} rel="noreferrer nofollow">
        {words(text)}
      </a>
    ) : (
      words(text)
    ),
  );
}

function contextView(view: TranscriptView, { topic, label, text }: EntryOf<'context'>): JSX.Element {
  const title = view.t(topic ? `topic.${topic}` : 'context');
  if (!text) return remark('info', 'muted', title, words(clip(label, 300)));
  return (
    <Row kind="muted" icon="info" verb={title} target={preview(label || text)}>
      <Output view={view} text={text} />
    </Row>
  );
}

function asideView(view: TranscriptView, entry: Exclude<Entry, { type: 'step' }>): JSX.Element {
  switch (entry.type) {
    case 'prompt':
      return promptView(view, entry);
    case 'command':
      return commandView(view, entry);
    case 'compaction':
      return compactionView(view, entry);
    case 'notice':
      return noticeView(view, entry);
    case 'context':
      return contextView(view, entry);
    case 'gap':
      // The cause is the import's own warning, which has no translation.
      return (
        <Row kind="unread" icon="warning" verb={view.t('gap')} target="">
          <p lang="en">{words(entry.cause)}</p>
        </Row>
      );
    case 'report':
      return (
        <Row
          kind="reported"
          icon="report"
          verb={view.t(entry.topic ? `topic.${entry.topic}` : 'report')}
          target={preview(entry.label ?? entry.text)}
        >
          {entry.topic === 'monitor' ? (
            <Output view={view} text={entry.text} />
          ) : (
            <Prose view={view} text={entry.text} />
          )}
          {entry.subagent && <SubagentLink view={view} id={entry.subagent} />}
        </Row>
      );
  }
}

interface Props {
  view: TranscriptView;
  turn: Turn;
  piece: EntrySlice;
  /** The marks that the turn or fold around it has labelled. */
  shown: ContextMarks;
  grouped?: boolean;
}

export function EntryView({
  view,
  turn,
  piece: { entry, index, from, to },
  shown,
  grouped,
}: Props): JSX.Element {
  const labels = markLabels(view, entry, shown);
  const anchor = entry.type === 'step' ? stepAnchor(turn, entry) : undefined;
  return (
    <div
      class={from === undefined ? entry.type : 'step answer'}
      id={anchor && to === undefined ? view.prefix + anchor : undefined}
      data-entry={index}
      data-out={entry.superseded}
    >
      {labels.length > 0 && <p class="labels">{labels}</p>}
      {entry.type === 'step' ? (
        <StepView view={view} step={entry} anchor={anchor!} from={from} to={to} grouped={grouped} />
      ) : (
        asideView(view, entry)
      )}
    </div>
  );
}
