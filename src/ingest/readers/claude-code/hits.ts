import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asObject } from '../json.ts';

type Hits = CardOf<'search'>['hits'];

const REMARK =
  /^(Found \d+ files?\b|No (files|matches) found$|\(Results are truncated|\[Showing results with|$)/;
const MATCH = /^(?:(.{1,1000}?):)??(\d{1,9}):(.*)$/s;

/** Undefined unless the hits say all that the output does: context lines and counts stay as text. */
export function searchHits({ tool, input, output, truncated }: ToolCall, { path }: CardOf<'search'>): Hits {
  const options = asObject(input);
  const mode = options.output_mode ?? 'files_with_matches';
  const lines = output.split('\n').filter((line) => !REMARK.test(line));
  const hasContext = options['-A'] || options['-B'] || options['-C'] || options.context;
  if (tool === 'LS' || hasContext || truncated) return undefined;
  const matches = mode === 'count' || tool === 'Glob' ? [] : lines.map((line) => MATCH.exec(line));
  if (matches.length > 0 && matches.every((match) => match && (match[1] ?? path))) {
    return matches.map((match) => ({ path: match![1] ?? path!, line: Number(match![2]), text: match![3] }));
  }
  return mode === 'files_with_matches' ? lines.map((line) => ({ path: line })) : undefined;
}
