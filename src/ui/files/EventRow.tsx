// One call that touched a file. Its card is loaded when the row is opened.
import { ArrowUpRight, Check, ChevronRight, CircleQuestionMark, X } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { FileEvent } from '../../analysis/digest/history.ts';
import { LineCounts, LoadFailed } from '../frame/parts.tsx';
import { Icon } from '../frame/Icon.tsx';
import type { FilesView } from './FileList.tsx';

export interface EventProps {
  view: FilesView;
  event: FileEvent;
  /** The agent's words before the call. */
  explanation?: string;
  /** Fills the container with what the call did. */
  showDetail(event: FileEvent, container: HTMLElement): Promise<void>;
}

const RESULTS = {
  passed: { icon: Check, tone: 'good' },
  failed: { icon: X, tone: 'bad' },
  unknown: { icon: CircleQuestionMark, tone: 'muted' },
};

function NextTest({ view, event: { nextTest } }: EventProps): JSX.Element {
  if (!nextTest) return <span class="next-test">{view.t('untested')}</span>;
  const { icon, tone } = RESULTS[nextTest.result];
  return (
    <a class="next-test" href={view.root + nextTest.url}>
      {view.t('nextTest')}
      <code>{nextTest.command}</code>
      <span class={tone}>
        <Icon icon={icon} /> {view.t(`test.${nextTest.result}`)}
      </span>
    </a>
  );
}

export function EventRow(props: EventProps): JSX.Element {
  const { view, event, explanation, showDetail } = props;
  const { kind, action = 'update', added, removed, call, session } = event;
  const detail = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<'loading' | 'shown' | 'failed'>('loading');
  const load = (): void =>
    void showDetail(event, detail.current!).then(
      () => setState('shown'),
      () => setState('failed'),
    );
  const applied = kind === 'change' || kind === 'inferred';
  return (
    <li class="file-event">
      {explanation && <q class="explanation">{explanation}</q>}
      <details onToggle={({ currentTarget }) => currentTarget.open && state !== 'shown' && load()}>
        <summary>
          <Icon icon={ChevronRight} />
          <span class={kind === 'failed' ? 'bad' : undefined}>{view.t(applied ? action : kind)}</span>
          {added + removed > 0 && <LineCounts view={view} added={added} removed={removed} />}
          {kind === 'inferred' && <span class="open">{view.t('inferred')}</span>}
          {call.session !== session.id && <span class="muted">{view.t('bySubagent')}</span>}
        </summary>
        {state === 'loading' && <p class="message muted">{view.t('loading')}</p>}
        {state === 'failed' && <LoadFailed view={view} retry={load} />}
        <div class="event-detail" ref={detail} />
      </details>
      {applied && <NextTest {...props} />}
      <a
        class="button quiet"
        href={view.root + call.url}
        title={view.t('openCall')}
        aria-label={view.t('openCall')}
      >
        <Icon icon={ArrowUpRight} />
      </a>
    </li>
  );
}
