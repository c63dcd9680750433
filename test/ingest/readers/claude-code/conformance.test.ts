import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { countSession } from '../../../../src/model/stats.ts';
import { hasSamples } from '../../../folders.ts';
import { casesOf, entriesOf, factsOf, readJson, statsOf } from '../facts.ts';
import { readSource } from '../robustness.ts';

const isWarmUp = (facts: any) => facts.kind === 'subagent' && !facts.file.includes('/subagents/');

describe.skipIf(!hasSamples)('Claude Code samples', () => {
  it('are there', () => expect(casesOf('claude-code')).not.toEqual([]));

  it.each(casesOf('claude-code'))('%s matches its facts', (_, folder) => {
    const { sessions, problems } = readSource(folder);
    expect(problems.filter(({ severity }) => severity === 'damage')).toEqual([]);
    const unclaimed = new Set(sessions);
    for (const facts of readJson(folder, 'facts.json').logs) {
      if (facts.kind === 'no-conversation' || isWarmUp(facts)) continue;
      const mainId = archiveId('claude-code', facts.session_id);
      const id = facts.agent_id ? archiveId('claude-code', facts.agent_id, facts.session_id) : mainId;
      const session = sessions.find((candidate) => candidate.id === id)!;
      unclaimed.delete(session);
      const commands = entriesOf(session).filter((entry) => entry.type === 'command');
      const found = {
        ...factsOf(session.turns),
        slash_commands: commands.filter(({ kind }) => kind === 'slash').length,
        shell_escapes: commands.filter(({ kind }) => kind === 'shell').length,
        rewinds: session.turns.filter((turn, index) => !turn.abandoned && session.turns[index - 1]?.abandoned)
          .length,
      };
      expect(facts).toEqual({ ...facts, ...found });
      expect(countSession(session)).toMatchObject(statsOf(facts));
      expect(session.parent).toBe(facts.agent_id && mainId);
      expect(session.unknown).toBeUndefined();
      if (facts.agent_id) expect(session.parentCall).toBeDefined();
      if (!facts.inline_sidechains) continue;
      const inline = sessions.filter(({ parent }) => parent === id);
      inline.forEach((child) => unclaimed.delete(child));
      expect(factsOf(inline.flatMap(({ turns }) => turns))).toEqual(facts.inline_sidechains);
    }
    expect([...unclaimed]).toEqual([]);
  });
});
