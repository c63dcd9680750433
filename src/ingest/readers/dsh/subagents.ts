// No field ties a call to the subagent it started, so results, names, prompts and times have to.
import { archiveId } from '../../../system/id.ts';
import type { ToolCall } from '../../../model/step.ts';
import { ownEntries } from '../../../model/stats.ts';
import { asObject, asStrings } from '../json.ts';
import { AGENT } from './layout.ts';
import type { ReadLog } from './log.ts';
import type { Child } from './state.ts';

export function linkSubagents({ state }: ReadLog, childLogs: ReadLog[]): void {
  const known = new Map(state.children);
  for (const { session } of childLogs) {
    const { sourceId: id, title: label, startedAt: createdAt } = session;
    const task = session.turns.flatMap(ownEntries).find((entry) => entry.type === 'prompt')?.text;
    known.set(id, { name: known.get(id)?.name, id, label, createdAt, task });
  }
  const children = [...known.values()].sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0));
  const byName = Map.groupBy(children, ({ name }) => name);
  const claimed = new Set(state.calls.ended.flatMap(({ call }) => call.subagents ?? []));
  const link = (call: ToolCall, id: string): void => {
    call.subagents = [archiveId(AGENT, id)];
    claimed.add(call.subagents[0]!);
  };
  const isFree = ({ id }: Child): boolean => !claimed.has(archiveId(AGENT, id));

  // A name can be given again once its first holder is done.
  const holders = new Map<string, string>();
  const unnamed: ToolCall[] = [];
  for (const { call, name } of state.calls.ended) {
    if (call.card.kind !== 'delegate' || call.status === 'skipped') continue;
    const args = asObject(call.input);
    if (call.card.followUp) {
      const [target = ''] = asStrings([args.subagent_id, args.agent_id, args.target, args.agent]);
      const id = holders.get(target) ?? known.get(target)?.id ?? byName.get(target)?.[0]?.id;
      if (id) call.subagents = [archiveId(AGENT, id)];
      continue;
    }
    const started = /^started subagent (\S+)/.exec(call.output)?.[1];
    const [handle] = asStrings([name, started, call.status === 'ok' && args.name]);
    const id =
      handle && (byName.get(handle)?.find(isFree)?.id ?? (isId(started, known) ? started : undefined));
    if (handle && id) {
      link(call, id);
      holders.set(handle, id);
    } else unnamed.push(call);
  }

  // Results come in any order, but children are created in the order of their calls.
  unnamed.sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0) || a.number - b.number);
  const byLabel = Map.groupBy(children, ({ label }) => label);
  for (const call of unnamed) {
    if (call.card.kind !== 'delegate') continue;
    const { description, prompt = '' } = call.card;
    const matches = (byLabel.get(description) ?? byLabel.get(undefined) ?? []).filter(
      (child) => (child.task?.startsWith(prompt) ?? child.label !== undefined) && isFree(child),
    );
    const child =
      matches.find((match) => isDuring(match, call)) ?? (call.status === 'ok' ? matches[0] : undefined);
    if (child) link(call, child.id);
  }
}

/** A child whose log is gone is still known by the shape of its id. */
const isId = (text: string | undefined, known: Map<string, Child>): boolean =>
  text !== undefined && (known.has(text) || /^[\da-f-]{36}$/.test(text));

const isDuring = ({ createdAt }: Child, { startedAt = 0, endedAt = Infinity }: ToolCall): boolean =>
  createdAt !== undefined && createdAt >= startedAt && createdAt <= endedAt;
