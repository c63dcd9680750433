import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import type { Update } from './protocol.ts';

const POLL_MS = 700;
const RETRY_MS = 5000;

export interface Followed<Value> {
  value?: Value;
  fault?: string;
}

/** Keeps a value up to date while the page is visible. Through a fault, the last value stays. */
export function useFollowed<Value>(
  ask: (known: string) => Promise<Update<Value>>,
  key: unknown,
): Followed<Value> {
  const [followed, setFollowed] = useState<Followed<Value>>({});
  useEffect(() => {
    let [known, isCurrent, timer] = ['', true, 0];
    async function poll(): Promise<void> {
      let pause = POLL_MS;
      try {
        const update = document.hidden ? undefined : await ask(known);
        if (isCurrent && update && update.stamp !== known) setFollowed({ value: update.value });
        known = update?.stamp ?? known;
      } catch (error) {
        [known, pause] = ['', RETRY_MS];
        if (isCurrent) setFollowed(({ value }) => ({ value, fault: messageOf(error) }));
      }
      if (isCurrent) timer = window.setTimeout(poll, pause);
    }
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [key]);
  return followed;
}
