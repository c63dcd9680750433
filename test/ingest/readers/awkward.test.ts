import { describe, expect, it } from 'vitest';
import { countSession } from '../../../src/model/stats.ts';
import { hasSamples } from '../../folders.ts';
import { casesOf, readJson, stringsIn } from './facts.ts';
import { readSource } from './robustness.ts';

describe.skipIf(!hasSamples)('awkward logs', () => {
  it.each(casesOf('awkward'))('%s is read whole', (_, folder) => {
    const expected = readJson(folder, 'expected.json');
    const { sessions } = readSource(folder);
    const mains = sessions.filter(({ parent }) => !parent);
    expect(mains.map((session) => countSession(session).prompts)).toEqual([expected.prompts]);
    expect(mains[0]!.turns.filter((turn) => turn.abandoned)).toEqual([]);

    const text = stringsIn(sessions).join('\n');
    expect(text.isWellFormed()).toBe(true);
    for (const shown of expected.must_show) expect(text.replace(/\u001b\[[\d;]*m/g, '')).toContain(shown);
    // Secrets are the redactor's business.
    for (const hidden of expected.must_not_publish)
      if (!hidden.startsWith('{{')) expect(text).not.toContain(hidden);
  });
});
