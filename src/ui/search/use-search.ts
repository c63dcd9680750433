import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Batch, search } from '../../analysis/search/engine.ts';
import { namesIn } from '../../analysis/search/filters.ts';
import type { Facets } from '../../analysis/search/filter-table.ts';
import type { Fallback } from '../../analysis/search/readings.ts';
import type { FileHit, Verified } from '../../analysis/search/result.ts';
import { forgetIndex, siteIndex } from './site-index.ts';

export interface ShownResults {
  /** The query that these are the results of: they stay on screen until the next one has its own. */
  query: string;
  files: FileHit[];
  matches: Verified[];
  mayContinue: boolean;
  fallback?: Fallback;
  /** The archive's projects, people, agents and models. */
  names?: Facets;
  broken?: boolean;
}

export interface Searching {
  found: ShownResults;
  busy: boolean;
  showMore(): void;
  retry(): void;
}

const MORE_RESULTS = 18;
/** A key that follows another within this time is part of a word being typed. */
const TYPING_MS = 300;
const PAUSE_MS = 100;

const nothing = (query: string): ShownResults => ({ query, files: [], matches: [], mayContinue: false });

/** Returns a function that reads on until it has so many results, or all. */
function startSearch(query: string, signal: AbortSignal): (count: number) => Promise<ShownResults> {
  let batches: AsyncGenerator<Batch, void> | undefined;
  let found = { ...nothing(query), mayContinue: true };
  async function readOn(count: number): Promise<ShownResults> {
    const index = await siteIndex();
    batches ??= search(index, query, { signal });
    while (found.mayContinue && found.matches.length < count) {
      const { files, matches, mayContinue, fallback } = (await batches.next()).value as Batch;
      found = {
        query,
        files: [...found.files, ...files],
        matches: [...found.matches, ...matches],
        mayContinue,
        fallback,
      };
    }
    return { ...found, names: namesIn(index.catalog.facets) };
  }
  return async (count) => {
    // Twice, because the site may have been rebuilt since its index was opened.
    for (let tries = 0; tries < 2; tries++) {
      try {
        return await readOn(count);
      } catch {
        if (signal.aborted) break;
        forgetIndex();
        [batches, found] = [undefined, { ...nothing(query), mayContinue: true }];
      }
    }
    return { ...nothing(query), broken: true };
  };
}

/** `restored` is how many results the first query had on screen when the reader left. */
export function useSearch(query: string, restored: number): Searching {
  const [found, setFound] = useState(nothing(''));
  const [busy, setBusy] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const show = useRef((_count: number): void => {});
  const changedAt = useRef(-Infinity);

  useEffect(() => void siteIndex().then((index) => index.warmUp(), forgetIndex), []);

  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const readOn = query.trim()
      ? startSearch(query, signal)
      : async (): Promise<ShownResults> => nothing(query);
    show.current = async (count) => {
      setBusy(true);
      const next = await readOn(count);
      if (signal.aborted) return;
      setFound(next);
      setBusy(false);
    };
    const count = changedAt.current === -Infinity ? Math.max(1, restored) : 1;
    const isTyping = performance.now() - changedAt.current < TYPING_MS;
    changedAt.current = query ? performance.now() : -TYPING_MS;
    const start = (): void => show.current(count);
    const timer = isTyping ? setTimeout(start, PAUSE_MS) : void start();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [query, attempt]);

  return {
    found,
    busy: busy || found.query !== query,
    showMore: () => void (busy || show.current(found.matches.length + MORE_RESULTS)),
    retry(): void {
      forgetIndex();
      setFound(nothing(''));
      setAttempt(attempt + 1);
    },
  };
}
