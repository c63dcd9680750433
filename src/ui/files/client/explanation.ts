// Taken from the session's data when a row comes into view, so that builds and shards carry none of it.
import type { FileEvent } from '../../../analysis/digest/history.ts';
import { explanationOf } from '../../../analysis/journal/explanation.ts';
import { fetchSession } from '../../session/client/data.ts';

export const explain = async ({ call }: FileEvent): Promise<string | undefined> =>
  explanationOf((await fetchSession(call.session)).turns, call.anchor);
