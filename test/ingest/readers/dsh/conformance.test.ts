import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import type { Session } from '../../../../src/model/session.ts';
import { countSession } from '../../../../src/model/stats.ts';
import { callsOf, imagesOf, stepsOf } from '../../../../src/model/walk.ts';
import { hasSamples, SAMPLES } from '../../../folders.ts';
import { readSource } from '../robustness.ts';

const DSH = join(SAMPLES, 'dsh');
const cases = hasSamples ? globSync('**/facts.json', { cwd: DSH }).map(dirname).sort() : [];

const tally = (names: string[]) =>
  Object.fromEntries([...Map.groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]));
const sum = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b, 0);
const idOf = (sourceId: string | null) => (sourceId === null ? undefined : archiveId('dsh', sourceId));
const ENDS: Record<string, string> = { aborted: 'interrupted', error: 'failed', 'max-tokens': 'limit' };

function factsOf(session: Session, all: Session[]) {
  const entries = session.turns.flatMap((turn) => turn.entries);
  const steps = session.turns.flatMap(stepsOf);
  const calls = steps.flatMap(callsOf);
  const shells = calls.flatMap(({ card, truncated }) =>
    // The facts look only at a result's last line, which a notice of truncation takes.
    card.kind === 'shell' && !card.followUp && !truncated ? [card] : [],
  );
  const reasoning = steps.flatMap((step) => step.blocks).filter((block) => block.type === 'reasoning');
  const children = all.filter(({ parent }) => parent === session.id).map(({ id }) => id);
  return {
    stats: countSession(session),
    origin: session.parent ?? session.forkedFrom,
    isSubagent: session.parent !== undefined,
    promptStarts: entries.flatMap((entry) =>
      entry.type === 'prompt' ? [...entry.text].slice(0, 60).join('') : [],
    ),
    turnEnds: tally(session.turns.map(({ end }) => end).filter((end) => end !== 'open')),
    reasoningChars: reasoning.reduce((total, { text }) => total + text.length, 0),
    toolCalls: tally(calls.filter(({ status }) => status !== 'skipped').map(({ tool }) => tool)),
    nestedToolCalls: tally(calls.flatMap(({ nested = [] }) => nested.map(({ tool }) => tool))),
    failedToolCalls: calls.filter(({ status, output }) => status !== 'ok' && output !== '').length,
    nonZeroExits: shells.filter(({ exitCode, signal }) => exitCode || signal).length,
    supersededSteps: steps.filter((step) => step.superseded).length,
    inheritedSteps: steps.filter((step) => step.inherited).length,
    children: [...new Set([...children, ...(session.children ?? [])])].sort(),
  };
}

describe.skipIf(!hasSamples)('the DSH samples', () => {
  it.each(cases)('%s matches its facts', (name) => {
    const facts = JSON.parse(readFileSync(join(DSH, name, 'facts.json'), 'utf8')).sessions;
    const { sessions, problems } = readSource(join(DSH, name));
    expect(problems).toEqual([]);
    expect(sessions.map(({ sourceId }) => sourceId).sort()).toEqual(facts.map(({ id }: any) => id).sort());
    for (const expected of facts) {
      const session = sessions.find(({ sourceId }) => sourceId === expected.id)!;
      const ends = Object.entries<number>(expected.turnEnds).flatMap(([kind, count]) =>
        Array(count).fill(ENDS[kind] ?? kind),
      );
      expect(factsOf(session, sessions)).toEqual({
        stats: {
          prompts: expected.humanPrompts,
          turns: expected.turns,
          steps: expected.steps,
          reasoningBlocks: expected.reasoningBlocks,
          toolCalls: sum(expected.toolCalls),
        },
        origin: idOf(expected.parentSession),
        isSubagent: expected.origin === 'subagent',
        promptStarts: expected.promptStarts,
        turnEnds: tally(ends),
        reasoningChars: expected.reasoningChars,
        toolCalls: expected.toolCalls,
        nestedToolCalls: expected.nestedToolCalls,
        failedToolCalls: expected.failedToolCalls,
        nonZeroExits: expected.nonZeroExits,
        supersededSteps: expected.supersededSteps,
        inheritedSteps: expected.inheritedSteps,
        children: expected.childSessionIds.map(idOf).sort(),
      });
      expect(session.unknown).toBeUndefined();
      if (session.title && !session.parent) expect(session.title).toBe(expected.title);

      // An overflow that a compaction cures is retried too, but the facts leave it out.
      const attempts = session.turns.flatMap(stepsOf).flatMap((step) => step.attempts ?? []);
      const retries = attempts.filter(({ retried, error }) => retried && !/context/i.test(error ?? ''));
      expect(retries).toHaveLength(expected.retries);

      const linked = session.turns
        .flatMap(stepsOf)
        .flatMap(callsOf)
        .filter(({ card }) => !('followUp' in card));
      expect(linked.flatMap((call) => call.subagents ?? []).sort()).toEqual(
        factsOf(session, sessions).children,
      );
    }
  });

  it('gives the same turns before and after migration', () => {
    const turnsOf = (home: string) =>
      readSource(join(DSH, home)).sessions.map(({ id, turns }) => ({ id, turns }));
    expect(turnsOf('v4/converted-home')).toEqual(turnsOf('recorded-home'));
  });

  it.each(['recorded-home', 'v4/converted-export-image'])('finds both images in %s', (name) => {
    const { sessions, media } = readSource(join(DSH, name));
    const images = sessions.flatMap(({ turns }) => turns.flatMap(imagesOf));
    expect(media.size).toBe(2);
    expect(images.map((image) => image.media).sort()).toEqual([...media.keys()].sort());
  });
});
