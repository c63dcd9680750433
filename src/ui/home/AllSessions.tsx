// Every session as a plain link, for readers without scripts and for the browser's own find.
import type { JSX } from 'preact';
import { dayOf } from '../../analysis/digest/rows.ts';
import type { Summary } from '../../analysis/digest/summary.ts';
import type { HomeView } from './Rows.tsx';

export function AllSessions({ view, sessions }: { view: HomeView; sessions: Summary[] }): JSX.Element {
  const dated = sessions.map((session) => ({ session, day: dayOf(session.startedAt) }));
  return (
    <main class="leaf narrow">
      <div class="leaf-head">
        <h1>{view.t('allSessions')}</h1>
        <p>{view.t('byMonth')}</p>
      </div>
      {[...Map.groupBy(dated, ({ day }) => day.slice(0, 7))].map(([month, entries]) => (
        <section class="month">
          <h2>{month ? view.date(month, 'month') : view.t('noDay')}</h2>
          <ul>
            {entries.map(({ session, day }) => (
              <li>
                <span>{day.slice(8)}</span>
                <a href={view.root + session.url}>{session.title}</a>
                <span>{session.project}</span>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </main>
  );
}
