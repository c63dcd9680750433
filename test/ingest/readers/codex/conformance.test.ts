import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { countSession, usageOf } from '../../../../src/model/stats.ts';
import { hasSamples } from '../../../folders.ts';
import { casesOf, factsOf, readJson, statsOf } from '../facts.ts';
import { readSource } from '../robustness.ts';

const idOf = (id?: string) => id && archiveId('codex', id);

describe.skipIf(!hasSamples)('Codex samples', () => {
  it('are there', () => expect(casesOf('codex')).not.toEqual([]));

  it.each(casesOf('codex'))('%s matches its facts', (_, folder) => {
    const { sessions, problems } = readSource(folder);
    const { logs } = readJson(folder, 'facts.json');
    expect(problems).toEqual([]);
    expect(sessions).toHaveLength(logs.length);
    for (const facts of logs) {
      const session = sessions.find(({ id }) => id === idOf(facts.session_id))!;
      const own = session.turns.filter((turn) => !turn.inherited);
      const inherited = session.turns.filter((turn) => turn.inherited);
      expect(facts).toEqual({ ...facts, ...factsOf(own, session.counts.tasks) });
      expect(inherited.length > 0 ? factsOf(inherited, true) : undefined).toEqual(facts.inherited);
      expect(countSession(session)).toMatchObject(statsOf(facts));
      expect(usageOf(session.turns)?.output ?? 0).toBe(facts.output_tokens);
      expect(session.parent).toBe(idOf(facts.parent_id));
      expect(session.forkedFrom).toBe(idOf(facts.forked_from_id));
      expect(session.unknown).toBeUndefined();
      expect(
        /gAAAAA|plan_type|<permissions instructions>/.exec(JSON.stringify(session))?.[0],
      ).toBeUndefined();
    }
  });
});
