import type { Image } from '../../../model/primitives.ts';
import type { Session } from '../../../model/session.ts';
import type { Step } from '../../../model/step.ts';
import { archiveId } from '../../../system/id.ts';
import { cardsFrom } from '../card-makers.ts';
import { Dialogue } from '../dialogue.ts';
import { fullPath } from '../files.ts';
import { asTime } from '../json.ts';
import { readLines } from '../lines.ts';
import { imageFromBase64 } from '../media.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { applyDiff } from '../results.ts';
import { contextEntry, withTurns } from '../transcript.ts';
import { checkLine } from './check.ts';
import type { Line } from './schema.ts';

type Header = Extract<Line, { type: 'session' }>;

function readBody(
  header: Header,
  lines: Iterable<ReturnType<typeof checkLine>>,
  file: LogFile,
  context: ReadContext,
): Session {
  const { type: _, format: __, at, id, parent, ...details } = header;
  const dialogue = new Dialogue(cardsFrom({}), parent ? 'agent' : 'human');
  const imagesOf = (images?: string[]): Image[] | undefined =>
    images?.map((data) => imageFromBase64(data, context));
  let step: Step | undefined;
  for (const line of lines) {
    if ('damage' in line) {
      dialogue.add(reportGap(context, file, line));
      continue;
    }
    dialogue.at = asTime(line.at);
    switch (line.type) {
      case 'prompt':
        dialogue.prompt(undefined, {
          text: line.text,
          images: imagesOf(line.images),
          delivery: line.steering ? 'steering' : undefined,
        });
        if (line.withdrawn) dialogue.turn!.abandoned = true;
        step = undefined;
        break;
      case 'reply':
        step = dialogue.step({ model: line.model, usage: line.usage, costUsd: line.costUsd });
        dialogue.say(step, 'reasoning', line.reasoning);
        dialogue.say(step, 'text', line.text);
        dialogue.end('completed');
        break;
      case 'call': {
        const call = dialogue.call((step ??= dialogue.step()), undefined, line.tool, line.input);
        dialogue.answer(undefined, line.status, line.output ?? '');
        call.card = line.card ?? call.card;
        call.images = imagesOf(line.images);
        if (line.subagent) call.subagents = [archiveId(header.agent, line.subagent)];
        if (line.diff) applyDiff(call, line.diff);
        dialogue.end('open');
        break;
      }
      case 'context':
        dialogue.add(contextEntry(undefined, line.label, line.text));
        break;
      case 'compaction':
        dialogue.compact({
          summary: line.summary,
          model: line.model,
          usage: line.usage,
          costUsd: line.costUsd,
        });
        break;
      case 'end':
        dialogue.end(line.end, line.error);
        break;
      case 'session': {
        const message =
          'A second `session` line was found, and reading stopped. Give each session a file of its own.';
        context.report({ severity: 'damage', file: fullPath(file), message });
        return finish();
      }
    }
  }
  return finish();

  function finish(): Session {
    return dialogue.finish({
      ...details,
      agentName: details.agentName ?? details.agent,
      sourceId: id,
      startedAt: asTime(at),
      parent: parent && archiveId(details.agent, parent),
    });
  }
}

/** None, with a warning, if the file has no sound header. */
export function readSession(file: LogFile, context: ReadContext): Session[] {
  const lines = readLines(file).map(checkLine);
  const first = lines.next().value;
  if (first && 'type' in first && first.type === 'session')
    return withTurns([readBody(first, lines, file, context)], file, context);
  lines.return?.();
  const fault =
    first && 'damage' in first ? first : { line: 1, damage: 'The first line is no `session` line' };
  context.report({
    severity: 'damage',
    file: fullPath(file),
    line: fault.line,
    message: `${fault.damage}. The file was skipped.`,
  });
  return [];
}
