import { X } from 'lucide';
import type { JSX } from 'preact';
import { allMended } from '../../analysis/journal/checks/mended.ts';
import { turnAnchor } from '../../model/anchor.ts';
import { oneLine, requestOf } from '../../model/conversation.ts';
import type { TurnRecord } from '../../model/journal.ts';
import type { Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import { Icon } from '../frame/Icon.tsx';
import { glyph } from '../transcript/Glyph.tsx';
import { words } from '../transcript/text.tsx';
import { isOutOfContext } from '../transcript/TurnView.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import type { PlaceList, Region } from './page.ts';

const hasFailure = ({ wentWrong }: TranscriptView, turn: Turn, record: TurnRecord | undefined): boolean =>
  turn.end === 'failed' ||
  record?.tests.some(({ result }) => result === 'failed') ||
  placedCalls(turn).some(({ call }) => wentWrong(call));

/** Only failures that were never put right are marked, so that they stand out. */
const staysFailed = (turn: Turn, record: TurnRecord | undefined): boolean =>
  turn.end === 'failed' || (record !== undefined && !allMended([...record.tests, ...record.checks]));

/** The rows of the turns with an index from `from` up to `to`. */
export function OutlineRows({
  view,
  journal,
  t,
  from,
  to,
}: Region & { from: number; to?: number }): JSX.Element {
  const records = new Map(journal.turns.map((record) => [record.number, record]));
  const row = (turn: Turn): JSX.Element => {
    const record = records.get(turn.number);
    const request = oneLine(record?.request || (requestOf(turn)?.text ?? ''), 64);
    const stands = staysFailed(turn, record);
    const isReported = !request && turn.entries.some(({ type }) => type === 'report');
    return (
      <a href={view.href({ anchor: turnAnchor(turn) })} data-out={isOutOfContext(turn) || undefined}>
        <b>{turn.number}</b>
        <span>{request ? words(request) : <i>{t(isReported ? 'reportArrived' : 'noRequest')}</i>}</span>
        {hasFailure(view, turn, record) && (
          <span
            class={stands ? 'bad' : 'muted'}
            role="img"
            aria-label={t(stands ? 'failureStands' : 'hasFailure')}
          >
            {glyph(stands ? 'failed' : 'warning')}
          </span>
        )}
      </a>
    );
  };
  return <>{view.tree.session.turns.slice(from, to).map(row)}</>;
}

/** A column beside the transcript; on a phone, a sheet that opens without a script. */
export function Outline({ placeList, ...region }: Region & { placeList: PlaceList }): JSX.Element {
  const { view, t } = region;
  return (
    <nav class="outline" id="outline" popover="auto" aria-label={t('outline')}>
      <p>
        {t('outline')}
        <button type="button" class="button quiet" popovertarget="outline" aria-label={t('close')}>
          <Icon icon={X} />
        </button>
      </p>
      {placeList('outline', view.tree.session.turns.length, (from, to) => (
        <OutlineRows {...region} from={from} to={to} />
      ))}
    </nav>
  );
}
