// What the archive knows of an error.
import { hostedUrl } from '../../model/anchor.ts';
import type { Language } from '../../model/words/translate.ts';
import { linkTo } from '../digest/history.ts';
import type { KnownErrors } from '../report/ledger.ts';
import type { Encounter, Struggle } from './struggles.ts';
import { describeFix, describeRemedy, describeStruggle } from './wording.ts';

const MOST_ERRORS = 3;
const MOST_HITS = 5;

/** For session pages, which would otherwise have to be written again whenever another session met their error. */
export const knownErrorsOf = (struggles: Struggle[], language: Language): KnownErrors =>
  Object.fromEntries(
    struggles
      .filter(({ kind, sessions }) => kind === 'error' && sessions.length > 1)
      .map(({ key, sessions, fix }) => [key, [sessions.length, fix ? describeFix(fix, language) : '']]),
  );

function hitLine(
  { session, day, snag: { places, passedAt, remedies = [] } }: Encounter,
  site: string | undefined,
): string {
  const failed = linkTo(places[0] ?? '', session.id);
  const done =
    remedies.map((remedy) => describeRemedy(remedy, 'en')).join('; ') || 'nothing that the log shows';
  const outcome = passedAt
    ? `passed at ${linkTo(passedAt, session.id).anchor}. In between: ${done}`
    : 'no later success';
  const address = site ? ` ${hostedUrl(site, failed.url)}` : '';
  return `- ${day || 'Undated'}, session ${failed.session}: failed at ${failed.anchor}, ${outcome}.${address}`;
}

/** For an agent that has just met the error. */
export function curesText(failures: Struggle[], site: string | undefined): string {
  const blocks = failures.slice(0, MOST_ERRORS).map((failure) => {
    const { facts, fix } = describeStruggle(failure, 'en');
    const curedFirst = failure.hits.toSorted((a, b) => Number(!a.snag.passedAt) - Number(!b.snag.passedAt));
    const hits = curedFirst.slice(0, MOST_HITS).map((hit) => hitLine(hit, site));
    return [`## ${failure.message}`, `From ${failure.subject}: ${facts.join(', ')}.`, fix, ...hits]
      .filter(Boolean)
      .join('\n');
  });
  return blocks.join('\n\n');
}
