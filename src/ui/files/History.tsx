// One file's history, newest first, under the requests that led to it.
import { ArrowLeft } from 'lucide';
import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { FileEvent } from '../../analysis/digest/history.ts';
import { sumOf } from '../../model/sum.ts';
import { projectUrl } from '../../analysis/digest/names.ts';
import { dayOf } from '../../analysis/digest/rows.ts';
import type { TouchKind } from '../../analysis/digest/touches.ts';
import { parseAnchor, sessionUrl } from '../../model/anchor.ts';
import { LineCounts } from '../frame/parts.tsx';
import { Day, runsOf } from '../home/Day.tsx';
import { Icon } from '../frame/Icon.tsx';
import { type EventProps, EventRow } from './EventRow.tsx';
import type { FileName } from './FileList.tsx';

const KINDS: TouchKind[] = ['change', 'inferred', 'failed', 'read'];
const PAGE_EVENTS = 100;

interface Shared extends Pick<EventProps, 'view' | 'showDetail'> {
  explain(event: FileEvent): Promise<string | undefined>;
}

const keyOf = ({ call, part }: FileEvent): string => `${call.url} ${part}`;

/** The kinds shown by default: changes, or every kind if the file was never changed. */
export function defaultKinds(events: FileEvent[]): TouchKind[] {
  const changed = events.some(({ kind }) => kind === 'change' || kind === 'inferred');
  return changed ? ['change', 'inferred'] : KINDS;
}

/** Each event's explanation, once `place` is near the screen. One that only repeats its neighbour's is left out. */
function useExplanations(
  place: RefObject<HTMLElement | null>,
  events: FileEvent[],
  explain: Shared['explain'],
): Map<string, string | undefined> {
  const [found, setFound] = useState(new Map<string, string | undefined>());
  const changes = events.filter(({ kind }) => kind !== 'read');
  useEffect(() => {
    const load = async (): Promise<void> => {
      observer.disconnect();
      // Opening the row tells of a failure, and offers to try again.
      const texts = await Promise.all(changes.map((event) => explain(event).catch(() => undefined)));
      setFound(
        new Map(
          changes.flatMap((event, at) => (texts[at] === texts[at - 1] ? [] : [[keyOf(event), texts[at]]])),
        ),
      );
    };
    const observer = new IntersectionObserver(
      (seen) => seen.some(({ isIntersecting }) => isIntersecting) && load(),
      { rootMargin: '50% 0px' },
    );
    observer.observe(place.current!);
    return () => observer.disconnect();
  }, [changes.map(keyOf).join()]);
  return found;
}

function Request({
  events,
  explain,
  ...shared
}: Shared & { events: [FileEvent, ...FileEvent[]] }): JSX.Element {
  const { view } = shared;
  const [{ request, session }] = events;
  const place = useRef<HTMLLIElement>(null);
  const explanations = useExplanations(place, events, explain);
  const turn = view.t('turn', { number: parseAnchor(request.anchor)?.turn ?? 0 });
  return (
    <li class="file-request" ref={place}>
      <a href={view.root + request.url}>{request.text || turn}</a>
      <p class="dotted">
        {session.person && <span>{session.person}</span>}
        <span>{session.agentName}</span>
        {session.title !== request.text && <a href={view.root + sessionUrl(session.id)}>{session.title}</a>}
        {request.text && <span>{turn}</span>}
      </p>
      <ul>
        {events.map((event) => (
          <EventRow
            key={keyOf(event)}
            {...shared}
            event={event}
            explanation={explanations.get(keyOf(event))}
          />
        ))}
      </ul>
    </li>
  );
}

interface Props extends Shared {
  file: FileName;
  events: FileEvent[];
  kinds: string[];
  /** The address of the list, which a phone does not show beside the history. */
  back: string;
}

export function History({ file, events, kinds, back, ...shared }: Props): JSX.Element {
  const { view } = shared;
  const [limit, setLimit] = useState(PAGE_EVENTS);
  const byKind = Map.groupBy(events, ({ kind }) => kind);
  const changes = byKind.get('change') ?? [];
  const chosen = events.filter(({ kind }) => kinds.includes(kind));
  return (
    <>
      <a class="back" href={back} data-query>
        <Icon icon={ArrowLeft} /> {view.t('files')}
      </a>
      <h2>{file.path}</h2>
      <p class="dotted">
        <a href={view.root + projectUrl(file.project)}>{file.project}</a>
        <span>{view.count('sessionCount', new Set(chosen.map(({ session }) => session.id)).size)}</span>
        {changes.length > 0 && (
          <span>
            <LineCounts
              view={view}
              added={sumOf(changes, ({ added }) => added)}
              removed={sumOf(changes, ({ removed }) => removed)}
            />
          </span>
        )}
      </p>
      <p class="kinds" role="group" aria-label={view.t('show')}>
        {KINDS.filter((kind) => byKind.has(kind)).map((kind) => (
          <label key={kind}>
            <input type="checkbox" name="show" value={kind} checked={kinds.includes(kind)} />
            {view.t(`kind.${kind}`)}{' '}
            <span class="muted">{view.format.number(byKind.get(kind)?.length ?? 0)}</span>
          </label>
        ))}
      </p>
      <div class="days">
        {runsOf(chosen.slice(0, limit), ({ time }) => dayOf(time)).map((ofDay) => (
          <Day key={dayOf(ofDay[0].time)} view={view} day={dayOf(ofDay[0].time)} heading="h3">
            {[...Map.groupBy(ofDay, ({ request }) => request.url)].map(([url, ofRequest]) => (
              <Request key={url} {...shared} events={ofRequest as typeof ofDay} />
            ))}
          </Day>
        ))}
      </div>
      {chosen.length === 0 && <p class="nothing">{view.t('nothingShown')}</p>}
      {chosen.length > limit && (
        <button type="button" class="button next-page" onClick={() => setLimit(limit * 2)}>
          {view.t('earlier')}
        </button>
      )}
    </>
  );
}
