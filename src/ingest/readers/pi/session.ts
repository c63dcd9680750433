// One log: a header, then entries that form a tree.
import { AGENT_NAMES } from '../../../model/agents.ts';
import type { Session } from '../../../model/session.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { archiveId } from '../../../system/id.ts';
import { Dialogue } from '../dialogue.ts';
import { asNumber, asString, asTime, type JsonObject } from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { addSideCall, costOf, readExtensionMessage, readMessage, usageOf } from './messages.ts';
import { cardOf } from './tools.ts';

export const AGENT = 'pi';

const BOOKKEEPING = new Set<unknown>([
  'model_change',
  'thinking_level_change',
  'context_edit',
  'label',
  'custom',
]);
const BRANCH_PREAMBLE =
  /^The user explored a different conversation branch.*\nSummary of that exploration:\s*/;

interface TreeNode {
  parent: TreeNode | undefined;
  entry?: Entry;
  started?: Turn;
}

export function readSession(file: LogFile, context: ReadContext): Session {
  const dialogue = new Dialogue(cardOf);
  const nodes = new Map<unknown, TreeNode>();
  const started: Turn[] = [];
  let header: JsonObject | undefined;
  let leaf: TreeNode | undefined;
  let title: string | undefined;
  let originPath: string | undefined;
  let forkedAt = 0;

  function readEntry(record: JsonObject): Entry | undefined {
    switch (record.type) {
      case 'message':
        return readMessage(dialogue, record, context);
      case 'custom_message':
        return readExtensionMessage(dialogue, record);
      case 'compaction':
        return dialogue.compact(
          {
            summary: asString(record.summary) ?? '',
            tokensBefore: asNumber(record.tokensBefore),
            model: dialogue.lastStep?.model,
            usage: usageOf(record.usage),
            costUsd: costOf(record.usage),
          },
          nodes.get(record.firstKeptEntryId ?? '')?.entry,
        );
      case 'branch_summary': {
        addSideCall(dialogue, record);
        const text = asString(record.summary)?.replace(BRANCH_PREAMBLE, '');
        return text ? dialogue.add({ type: 'report', topic: 'recap', text }) : undefined;
      }
      case 'usage':
        return void addSideCall(dialogue, record);
      case 'session_info':
        return void (title = asString(record.name));
      default:
        return void (BOOKKEEPING.has(record.type) || dialogue.unknown.add(record.type));
    }
  }

  for (const line of readLines(file)) {
    if ('damage' in line) {
      dialogue.add(reportGap(context, file, line));
      continue;
    }
    const { record } = line;
    dialogue.at = asTime(record.timestamp);
    if (!header) {
      header = record;
      // Format 1 has the older name.
      originPath = asString(record.parentSession ?? record.branchedFrom);
      if (originPath) forkedAt = dialogue.at ?? 0;
    } else if (record.id === undefined || !nodes.has(record.id)) {
      // Format 1 has no tree, and a parent may have been on a damaged line.
      const parent = record.parentId === null ? undefined : (nodes.get(record.parentId ?? '') ?? leaf);
      if (parent !== leaf) dialogue.rewind();
      dialogue.isInherited = (dialogue.at ?? Infinity) < forkedAt;
      const before = dialogue.turn;
      leaf = { parent, entry: readEntry(record) };
      if (dialogue.turn !== before) started.push((leaf.started = dialogue.turn!));
      nodes.set(record.id, leaf);
    }
  }

  const live = new Set<Turn | undefined>();
  for (let node = leaf; node; node = node.parent) live.add(node.started);
  for (const turn of started) if (!live.has(turn)) turn.abandoned = true;

  const origin = /_([^_/\\]+)\.jsonl$/.exec(originPath ?? '')?.[1];
  return dialogue.finish({
    agent: AGENT,
    agentName: AGENT_NAMES[AGENT],
    sourceId: asString(header?.id) ?? '',
    title: title || undefined,
    cwd: asString(header?.cwd),
    startedAt: asTime(header?.timestamp),
    forkedFrom: origin && archiveId(AGENT, origin),
  });
}
