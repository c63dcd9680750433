import { Bot, CircleX, FileText, NotebookPen } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { formats } from '../../model/words/format.ts';
import { parseAnchor } from '../../model/anchor.ts';
import type { Kind } from '../../analysis/search/format.ts';
import type { Hit } from '../../analysis/search/hits.ts';
import type { FileHit, Result, Verified } from '../../analysis/search/result.ts';
import { type Snippet, splitAtMarks } from '../../analysis/search/snippet.ts';
import { language, siteUrl } from '../frame/client/page.ts';
import { t } from './words.ts';

const CODE_KINDS = new Set<Kind>(['change', 'read', 'command', 'diff', 'output']);
const OPENINGS = { session: 'prompt', note: 'note' } as const;
const MORE_HITS = 20;

/** A long path then wraps between its folders. */
const withBreaks = (text: string): ComponentChildren =>
  text.split(/(?<=\w\/)/).map((part) => [part, part.endsWith('/') && <wbr />]);

function Marked({ snippet, marks }: Snippet): JSX.Element {
  // A line may otherwise break after the ellipsis, and leave it alone on the first of two.
  const pieces = splitAtMarks(snippet, marks).map((piece) => withBreaks(piece.replace(/^…/, '…\u2060')));
  return <>{pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}</>;
}

function HitRow({ hit, result }: { hit: Hit; result: Result }): JSX.Element {
  const turn = parseAnchor(hit.anchor ?? '')?.turn;
  // The title is just above, so the row says how the session began.
  const opening = hit.kind === 'title' ? result.opening : undefined;
  return (
    <li>
      <a class="search-hit" href={siteUrl(hit.url)} data-stop>
        <span class="search-place">
          <span>{t(`kind.${opening ? OPENINGS[result.type] : hit.kind}`)}</span>{' '}
          {turn && <span>{t('turn', { number: turn })}</span>}{' '}
          {hit.failed && (
            <span class="bad">
              <Icon icon={CircleX} /> {t('failed')}
            </span>
          )}
        </span>{' '}
        {hit.id !== result.id && (
          <span class="search-subagent">
            <Icon icon={Bot} /> {t('subagent', { title: hit.title })}{' '}
          </span>
        )}
        <span class="search-snippet" data-code={CODE_KINDS.has(hit.kind) || undefined}>
          {opening ?? <Marked {...hit} />}
        </span>
      </a>
    </li>
  );
}

export function ResultGroup({ match, onError }: { match: Verified; onError: () => void }): JSX.Element {
  const { result } = match;
  const { type, title, titleMarks, person, project, agentName, startedAt, missing } = result;
  const [{ hits, hasMore }, setShown] = useState<Pick<Result, 'hits' | 'hasMore'>>(result);
  const list = useRef<HTMLUListElement>(null);
  const firstNew = useRef<number>(undefined);

  async function showMore(): Promise<void> {
    const all = await match.allHits();
    const count = hits.length + MORE_HITS;
    firstNew.current = Math.min(hits.length, all.length - 1);
    setShown({ hits: all.slice(0, count), hasMore: all.length > count });
  }
  useLayoutEffect(() => list.current?.querySelectorAll('a')[firstNew.current ?? -1]?.focus(), [hits]);

  const day = startedAt === undefined ? undefined : formats(language).day(startedAt);
  return (
    <li class="search-result">
      <div class="search-subject">
        <h2>
          {type === 'note' && <Icon icon={NotebookPen} />}{' '}
          <a href={siteUrl(result.url)}>
            <Marked snippet={title} marks={titleMarks} />
          </a>
        </h2>
        <p>{[person, project, agentName, day].filter(Boolean).join(' · ')}</p>
      </div>
      {missing && (
        <p class="search-missing">
          {t('missing')} <s>{missing.join(' ')}</s>
        </p>
      )}
      <ul ref={list}>
        {hits.map((hit) => (
          <HitRow hit={hit} result={result} />
        ))}
      </ul>
      {hasMore && (
        <button type="button" class="search-more-hits" onClick={() => showMore().catch(onError)}>
          {t('moreHits')}
        </button>
      )}
    </li>
  );
}

export function FileList({ files }: { files: FileHit[] }): JSX.Element {
  return (
    <ul class="search-files" aria-label={t('files')}>
      {files.map((file) => (
        <li>
          <a class="search-file" href={siteUrl(file.url)} data-stop>
            <Icon icon={FileText} />
            <code>
              <Marked {...file} />
            </code>{' '}
            <span>
              {file.project} · {t('history')}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
