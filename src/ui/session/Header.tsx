// The first screen: what was asked, how it ended, what changed and what needs attention.
import type { ComponentChildren, JSX } from 'preact';
import { baseName, isAbsolute } from '../../analysis/journal/shell/paths.ts';
import type { Snag } from '../../analysis/struggles/snag.ts';
import { sessionUrl, turnAnchor } from '../../model/anchor.ts';
import type { FileFact, TestFact, TurnRecord } from '../../model/journal.ts';
import type { Backlink, SessionLink } from '../frame/site-context.ts';
import { Attention } from '../journal/Attention.tsx';
import { OutcomeBadge } from '../journal/OutcomeBadge.tsx';
import { dotted, label, lineCounts } from '../transcript/counts.tsx';
import { words } from '../transcript/text.tsx';
import { Labels } from './Labels.tsx';
import { hrefsOf, type Region } from './page.ts';
import { KnownErrors } from './KnownErrors.tsx';

export const fact = (name: string, value: ComponentChildren): JSX.Element | undefined =>
  value ? (
    <>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </>
  ) : undefined;

const NAMED_FILES = 3;

/** With its folder where another of the files has the same name. */
function shortName(path: string, files: FileFact[]): string {
  const isShared = files.some((other) => other.path !== path && baseName(other.path) === baseName(path));
  return path
    .split('/')
    .slice(isShared ? -2 : -1)
    .join('/');
}

function changes({ view, journal, t }: Region): ComponentChildren {
  const { files, totals } = journal;
  if (files.length === 0) return <span class="muted">{t('nothingChanged')}</span>;
  // Guesses are in no total, so they are named only where nothing else changed.
  const known = files.filter(({ inferred }) => !inferred);
  const listed = known.length > 0 ? known : files;
  const href = hrefsOf(view, journal);
  const named = listed
    .toSorted((a, b) => Number(isAbsolute(a.path)) - Number(isAbsolute(b.path)))
    .slice(0, NAMED_FILES);
  return (
    <>
      {named.map(({ path, evidence, inferred }, index) => (
        <>
          {index > 0 && ', '}
          <a href={href(evidence, path)}>
            <code>{words(shortName(path, named))}</code>
          </a>
          {inferred && <> {label(t('inferred'))}</>}
        </>
      ))}{' '}
      {listed.length > NAMED_FILES && t('moreFiles', { count: listed.length - NAMED_FILES })}{' '}
      {lineCounts(totals)}{' '}
      {files.length > listed.length && (
        <span class="muted">{t('inferredFiles', { count: files.length - listed.length })}</span>
      )}
    </>
  );
}

function runView({ view, t }: Region, { result, passed, failed, command, evidence }: TestFact): JSX.Element {
  const verdicts = {
    passed: <span class="good">{passed ? view.t('passes', { count: passed }) : view.t('testsPassed')}</span>,
    failed: (
      <span class="bad">{failed ? view.t('failures', { count: failed }) : view.t('status.failed')}</span>
    ),
    unknown: <span class="muted">{t('unknownResult')}</span>,
  };
  return (
    <a href={view.href(evidence)}>
      {verdicts[result]} <code>{words(command)}</code>
    </a>
  );
}

/** The last test run, and the last lint, type and build check whose result shows. */
function lastChecks(region: Region, turns: TurnRecord[]): ComponentChildren {
  const test = turns.findLast(({ tests }) => tests.length > 0)?.tests.at(-1);
  const checks = turns.flatMap((turn) => turn.checks).filter(({ result }) => result !== 'unknown');
  const runs = [...(test ? [test] : []), ...new Map(checks.map((check) => [check.kind, check])).values()];
  return (
    runs.length > 0 &&
    dotted(runs.map((run) => runView(region, run === test ? run : { ...run, command: run.runner })))
  );
}

interface HeaderProps extends Region {
  ancestors: SessionLink[];
  backlinks?: Backlink[];
  snags?: Snag[];
}

export function Header({ ancestors, backlinks = [], snags = [], ...region }: HeaderProps): JSX.Element {
  const { view, journal, t } = region;
  const { root, language, format, href } = view;
  const { title, person, project, agentName, startedAt, forkedFrom, branch, id, sourceId } =
    view.tree.session;
  const kept = journal.turns.filter(({ abandoned }) => !abandoned);
  const { asked } = journal;
  const last = kept.findLast(({ result, end }) => result || end !== 'completed');
  const result = last?.result;
  // The last answer must not pass for the answer to another request.
  const lastItem = journal.items.find(({ turns }) => last && turns.includes(last.number));
  const isSame = lastItem?.turns.some((number) => turnAnchor({ number }) === asked?.evidence.anchor);
  const askedLast = isSame ? undefined : lastItem?.goal;
  const badge = <OutcomeBadge outcome={journal.outcome} language={language} />;
  return (
    <div class="session-head">
      {root !== undefined && ancestors.length > 0 && (
        <nav class="breadcrumb" aria-label={t('breadcrumb')}>
          {ancestors.map((ancestor) => (
            <a href={root + sessionUrl(ancestor.id, ancestor.anchor)}>{words(ancestor.title)}</a>
          ))}
          <span>{view.t('subagent')}</span>
        </nav>
      )}
      <h1>{words(title)}</h1>
      <p class="byline">
        {dotted([
          person && words(person),
          words(project),
          agentName,
          startedAt !== undefined && <span>{format.dayAndTime(startedAt)}</span>,
          forkedFrom &&
            (root === undefined ? (
              t('forkedFrom')
            ) : (
              <a href={root + sessionUrl(forkedFrom)}>{t('forkedFrom')}</a>
            )),
        ])}
      </p>
      {root !== undefined && <Labels {...region} />}
      {root !== undefined && (
        <p class="byline names">{words([branch, id, sourceId].filter(Boolean).join(' · '))}</p>
      )}
      <dl class="brief">
        {fact(t('asked'), asked && <a href={href(asked.evidence)}>{words(asked.text)}</a>)}
        {fact(
          t('askedLast'),
          askedLast?.text && <a href={href(askedLast.evidence)}>{words(askedLast.text)}</a>,
        )}
        {fact(
          t('ended'),
          <>
            {journal.evidence ? <a href={href(journal.evidence)}>{badge}</a> : badge}{' '}
            {result?.byModel && label(t('byModel'))}{' '}
            {result?.text && <a href={href(result.evidence)}>{words(result.text)}</a>}
          </>,
        )}
        {fact(t('changed'), changes(region))}
        {fact(t('checked'), lastChecks(region, kept))}
        {fact(
          t('notes'),
          backlinks.length > 0 &&
            dotted(backlinks.map((note) => <a href={root + note.url}>{words(note.title)}</a>)),
        )}
      </dl>
      <Attention journal={journal} language={language} href={href} />
      <KnownErrors {...region} snags={snags} />
    </div>
  );
}
