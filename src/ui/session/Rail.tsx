// The session's facts: beside the transcript where there is room, else a fold under the header.
import { ClipboardCopy } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { resumeCommand } from '../../model/resume.ts';
import { familySpend } from '../../analysis/cost/spend.ts';
import { countSession, modelsOf, totalTokens, usageOf } from '../../model/stats.ts';
import { Icon } from '../frame/Icon.tsx';
import { label, lineCounts } from '../transcript/counts.tsx';
import { subagentHref } from '../transcript/SubagentLink.tsx';
import { pathOf, words } from '../transcript/text.tsx';
import { fact } from './Header.tsx';
import { hrefsOf, type Region } from './page.ts';

const SHOWN = 10;
/** The journal and the transcript have the rest. */
const LISTED = 100;

function list<Item>(
  { view, t }: Region,
  title: string,
  items: Item[],
  row: (item: Item) => ComponentChildren,
): ComponentChildren {
  const rows = (from: number, to: number): JSX.Element => (
    <ul>
      {items.slice(from, to).map((item) => (
        <li>{row(item)}</li>
      ))}
    </ul>
  );
  return (
    items.length > 0 && (
      <>
        <h2>{title}</h2>
        {rows(0, SHOWN)}
        {items.length > SHOWN && (
          <details class="aside">
            <summary>{view.t('showMore', { count: Math.min(items.length, LISTED) - SHOWN })}</summary>
            {rows(SHOWN, LISTED)}
            {items.length > LISTED && <p class="muted">{t('moreFiles', { count: items.length - LISTED })}</p>}
          </details>
        )}
      </>
    )
  );
}

function tokens({ view: { tree, format }, t }: Region): ComponentChildren {
  const usage = usageOf(tree.session.turns);
  if (!usage) return <span class="muted">{t('notRecorded')}</span>;
  const parts = { input: usage.input, output: usage.output, cached: usage.cacheRead + usage.cacheWrite };
  return (
    <>
      {format.compact(totalTokens(usage))}
      {(['input', 'output', 'cached'] as const).map(
        (part) => parts[part] > 0 && <p class="muted">{`${format.compact(parts[part])} ${t(part)}`}</p>,
      )}
    </>
  );
}

function resume({ view, t }: Region): ComponentChildren {
  const command = view.root !== undefined && resumeCommand(view.tree.session);
  return (
    command && (
      <>
        <h2>{t('resume')}</h2>
        <p class="resume-command">
          <code>{command}</code>
          <button
            type="button"
            class="button quiet needs-script"
            data-action="copy-command"
            aria-label={t('copyCommand')}
            title={t('copyCommand')}
          >
            <Icon icon={ClipboardCopy} />
          </button>
        </p>
      </>
    )
  );
}

function cost({ view: { tree, format }, t }: Region): ComponentChildren {
  const { costUsd, notPriced } = familySpend(tree);
  const missing = notPriced && <p class="muted">{words(t('notPriced', { models: notPriced.join(', ') }))}</p>;
  if (costUsd === undefined) return missing;
  return (
    <>
      {format.money(costUsd)}
      <p class="muted">{t(tree.children.length > 0 ? 'familyEstimate' : 'estimate')}</p>
      {missing}
    </>
  );
}

export function Rail(region: Region): JSX.Element {
  const { view, journal, t } = region;
  const { format } = view;
  const href = hrefsOf(view, journal);
  const { session, children } = view.tree;
  const { activeMs } = journal.totals;
  const unknown = Object.values(session.unknown ?? {}).reduce((sum, count) => sum + count, 0);
  const code = (text: string | undefined): ComponentChildren => text && <code>{words(text)}</code>;
  return (
    <details class="rail" tabindex={0}>
      <summary>{t('details')}</summary>
      <dl>
        {fact(t('agent'), words(`${session.agentName} ${session.agentVersion ?? ''}`))}
        {fact(t('model'), words(modelsOf(session.turns).join(', ')))}
        {fact(t('preset'), words(session.preset ?? ''))}
        {fact(t('folder'), code(session.cwd))}
        {fact(t('branch'), code(session.branch))}
        {fact(t('active'), activeMs && format.duration(activeMs))}
        {fact(t('turns'), format.number(session.turns.length))}
        {fact(t('calls'), format.number(countSession(session).toolCalls))}
        {fact(t('tokens'), tokens(region))}
        {fact(t('cost'), cost(region))}
        {fact(t('skipped'), unknown && t('unknownEvents', { count: unknown }))}
        {fact(
          t('download'),
          view.root !== undefined && (
            <>
              <a href="session.md" download>
                Markdown
              </a>{' '}
              ·{' '}
              <a href="session.json" download>
                JSON
              </a>
            </>
          ),
        )}
      </dl>
      {resume(region)}
      {list(region, t('files'), journal.files, (file) => (
        <a href={href(file.evidence, file.path)}>
          {pathOf(view, file.path)}
          {file.inferred ? label(t('inferred')) : lineCounts(file)}
        </a>
      ))}
      {list(
        region,
        t('commits'),
        journal.turns.flatMap(({ commits }) => commits),
        ({ message, hash, evidence }) => (
          <a href={href(evidence)}>
            <span>{words(message ?? t('commit'))}</span>
            {hash && <code class="muted">{hash.slice(0, 7)}</code>}
          </a>
        ),
      )}
      {list(
        region,
        t('pullRequests'),
        journal.turns.flatMap(({ pullRequests }) => pullRequests),
        ({ title, number, evidence }) => (
          <a href={href(evidence)}>
            <span>{words(title ?? t('pullRequest'))}</span>
            {number !== undefined && <code class="muted">#{number}</code>}
          </a>
        ),
      )}
      {list(region, t('subagents'), children, (child) => (
        <a href={subagentHref(view, child.session)}>
          <span>{words(child.session.title)}</span>
        </a>
      ))}
    </details>
  );
}
