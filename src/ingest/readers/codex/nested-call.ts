// A call that a script made, from the event that ended it.
import { unescape } from 'node:querystring';
import type { ToolCard } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { genericCard } from '../cards.ts';
import { asNumber, asObject, asString, asStrings, type JsonObject } from '../json.ts';
import { pendingCall } from '../transcript.ts';
import { commandCard } from './cards.ts';
import { withoutEncrypted } from './content.ts';
import type { EndKind } from './results.ts';

export function nestedCall(kind: EndKind, event: JsonObject, at: number | undefined): ToolCall {
  const { secs, nanos } = asObject(event.duration);
  const duration = Math.round((asNumber(secs) ?? 0) * 1000 + (asNumber(nanos) ?? 0) / 1e6);
  const called = (tool: string, input: unknown, card: ToolCard = genericCard(input)): ToolCall => ({
    ...pendingCall({ tool, input, card, startedAt: at && at - duration }),
    endedAt: at,
  });
  if (kind === 'patch') return called('apply_patch', {});
  if (kind === 'command') {
    const cwd = asString(event.cwd);
    return called(
      'exec_command',
      { command: event.command },
      commandCard(event.command, cwd && folderOf(cwd)),
    );
  }
  const { server, tool, arguments: input } = asObject(event.invocation ?? event);
  return called(['mcp', ...asStrings([server, tool])].join('__'), withoutEncrypted(input) ?? {});
}

/** The folder may be a `file:` URL, from a system unlike this one. */
function folderOf(cwd: string): string {
  return cwd.startsWith('file://')
    ? unescape(cwd.slice('file://'.length)).replace(/^\/(?=[a-z]:)/i, '')
    : cwd;
}
