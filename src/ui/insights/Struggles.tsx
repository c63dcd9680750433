import type { ComponentChild, JSX } from 'preact';
import { linkTo } from '../../analysis/digest/history.ts';
import { type Encounter, type Struggle, strugglesOf } from '../../analysis/struggles/struggles.ts';
import { describeStruggle, splitAtCode } from '../../analysis/struggles/wording.ts';
import type { InsightsView } from './Chart.tsx';
import type { ScopeProps } from './scope.ts';

const MOST_STRUGGLES = 10;
const MOST_HITS = 8;

const withCode = (text: string): ComponentChild =>
  splitAtCode(text).map((part, index) => (index % 2 ? <code>{part}</code> : part));

function evidence(view: InsightsView, { session, day, snag: { places, passedAt } }: Encounter): JSX.Element {
  const href = (place: string = ''): string => view.root + linkTo(place, session.id).url;
  return (
    <li>
      <a href={href(places[0])}>{session.title}</a>{' '}
      <span class="muted dotted">
        {day && <span>{view.date(day, 'full')}</span>}
        <span>{session.project}</span>
        {passedAt && <a href={href(passedAt)}>{view.t('passedLater')}</a>}
      </span>
    </li>
  );
}

function struggleView(view: InsightsView, struggle: Struggle): JSX.Element {
  const { kind, facts, fix, advice } = describeStruggle(struggle, view.language);
  const { key, message, subject, hits } = struggle;
  return (
    <li key={key}>
      <details>
        <summary>
          <span class="struggle-message">
            {struggle.kind === 'correction' ? message : <code>{message}</code>}
          </span>
          <span class="muted dotted">
            <span>{kind}</span>
            {subject && !message.includes(subject) && <span>{subject}</span>}
            {facts.map((fact) => (
              <span>{fact}</span>
            ))}
          </span>
          {fix && <span>{withCode(fix)}</span>}
        </summary>
        <ul>{hits.slice(0, MOST_HITS).map((hit) => evidence(view, hit))}</ul>
        {hits.length > MOST_HITS && (
          <p class="caveat">
            {view.t('firstOf', { number: MOST_HITS, total: view.format.number(hits.length) })}
          </p>
        )}
        <p class="advice">
          <span>{advice}</span>
          <button type="button" class="button needs-script" data-action="copy-advice" aria-live="polite">
            {view.t('copyAdvice')}
          </button>
        </p>
      </details>
    </li>
  );
}

export function Struggles({ view, entries }: ScopeProps): JSX.Element {
  const struggles = strugglesOf(entries);
  return (
    <section class="chart struggles" id="struggles">
      <h2>{view.t('stuck')}</h2>
      <p class="measure">{view.t(struggles.length > 0 ? 'stuckHow' : 'noStruggles')}</p>
      <ol>{struggles.slice(0, MOST_STRUGGLES).map((struggle) => struggleView(view, struggle))}</ol>
      {struggles.length > MOST_STRUGGLES && (
        <p class="caveat">
          {view.t('firstOf', { number: MOST_STRUGGLES, total: view.format.number(struggles.length) })}
        </p>
      )}
    </section>
  );
}
