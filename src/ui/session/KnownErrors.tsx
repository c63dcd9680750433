// The session's errors, hidden until client/known-errors.ts finds that other sessions met them too.
import type { JSX } from 'preact';
import { linkTo } from '../../analysis/digest/history.ts';
import type { Snag } from '../../analysis/struggles/snag.ts';
import { words } from '../transcript/text.tsx';
import type { Region } from './page.ts';

const MOST_ERRORS = 30;

export function KnownErrors({ view, t, snags }: Region & { snags: Snag[] }): JSX.Element | undefined {
  const firsts = [
    ...Map.groupBy(
      snags.filter(({ subject }) => subject),
      ({ key }) => key,
    ).values(),
  ].flatMap((alike) => alike.slice(0, 1));
  if (firsts.length === 0) return undefined;
  const { id } = view.tree.session;
  return (
    <ul class="known-errors">
      {firsts.slice(0, MOST_ERRORS).map(({ key, message, places }) => {
        const { session, anchor } = linkTo(places[0] ?? '', id);
        return (
          <li data-error={key} hidden>
            <a href={`${view.root}insights/#struggles`}>{t('knownError')}</a>{' '}
            <a href={view.href({ anchor, session: session === id ? undefined : session })}>
              <code>{words(message)}</code>
            </a>{' '}
            <span class="muted" />
          </li>
        );
      })}
    </ul>
  );
}
