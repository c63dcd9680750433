// The recordings of the agents whose facts.json has one shape.
import { cpSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { changesOf, projectPath } from '../../../src/model/changes.ts';
import type { Usage } from '../../../src/model/primitives.ts';
import { addUsage } from '../../../src/model/stats.ts';
import { stepsOf } from '../../../src/model/walk.ts';
import { archiveId } from '../../../src/system/id.ts';
import { hasSamples, scratch } from '../../folders.ts';
import { callsIn, casesOf, entriesOf, factsOf, readJson } from './facts.ts';
import { readSource } from './robustness.ts';

const tokensOf = (facts: any) =>
  facts && {
    input: facts.input_uncached,
    output: facts.output,
    cacheRead: facts.cache_read,
    cacheWrite: facts.cache_write,
  };

describe.skipIf(!hasSamples).each(['gemini-cli', 'opencode', 'pi', 'copilot-cli'])('%s samples', (agent) => {
  it('are there', () => expect(casesOf(agent)).not.toEqual([]));

  it.each(casesOf(agent))('%s matches its facts', (_, original) => {
    const folder = scratch();
    cpSync(original, folder, { recursive: true });
    const { sessions, problems } = readSource(folder);
    const { logs } = readJson(folder, 'facts.json');
    expect(problems).toEqual([]);
    expect(new Set(sessions.map(({ sourceId }) => sourceId))).toEqual(
      new Set(logs.map((log: any) => log.session_id)),
    );
    // OpenCode's sessions are there twice, in the database and exported.
    for (const session of sessions) {
      const facts = logs.find((log: any) => log.session_id === session.sourceId);
      const { output_tokens: _, ...counts } = factsOf(session.turns);
      const [entries, calls, steps] = [entriesOf(session), callsIn(session), session.turns.flatMap(stepsOf)];
      const compactions = entries.filter((entry) => entry.type === 'compaction');
      const changed = calls.flatMap(({ status, card }) => (status === 'ok' ? changesOf(card) : []));
      expect(facts).toMatchObject({
        ...counts,
        prompts_rewound: factsOf(session.turns.filter(({ abandoned }) => abandoned)).prompts,
        files_changed: changed.map(({ path }) => projectPath(path, session.cwd)).sort(),
        commits: calls.filter(
          ({ card }) => card.kind === 'shell' && card.exitCode === 0 && /git commit/.test(card.command),
        ).length,
        compactions: compactions.length,
        user_shell_commands: entries.filter(({ type }) => type === 'command').length,
        model_replies: steps.length,
      });
      expect(steps.map(({ usage }) => usage as Usage).reduce(addUsage)).toEqual(tokensOf(facts.tokens));
      if (agent !== 'gemini-cli')
        expect(compactions[0]?.usage).toEqual(tokensOf(facts.tokens_other?.compaction));
      expect(steps.flatMap(({ sideCalls }) => sideCalls ?? [])[0]?.usage).toEqual(
        tokensOf(facts.tokens_other?.branch_summary),
      );
      expect(session.parent).toBe(facts.parent_session_id && archiveId(agent, facts.parent_session_id));
      if (session.parent)
        expect(sessions.flatMap(callsIn).flatMap(({ subagents }) => subagents)).toContain(session.id);
      expect(session).toMatchObject({ cwd: '/home/dev/tidy-slug', unknown: undefined });
      expect(session.turns.filter(({ end }) => end !== 'completed')).toEqual([]);
      expect(calls.filter(({ card, tool }) => card.kind === 'generic' && tool !== 'complete_task')).toEqual(
        [],
      );
      expect(session).toEqual(sessions.find(({ id }) => id === session.id));
    }
  });
});
