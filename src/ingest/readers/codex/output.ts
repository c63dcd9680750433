// A tool's output, apart from the header or JSON that Codex wraps it in.
import { asNumber, asObject, parseJson } from '../json.ts';

export interface Output {
  text: string;
  exitCode?: number;
  /** The id of a command that is still running. */
  job?: string;
  /** The first line of the header. */
  headline?: string;
}

const HEADER_START =
  /^(Command: |Chunk ID: |Wall time|Exit code: |Process (exited|running) with |Script \w+)/;

export function parseOutput(text: string): Output {
  if (text.startsWith('{')) {
    const { output, metadata, exit_code: exitCode, session_id: job } = asObject(parseJson(text));
    if (typeof output === 'string' && metadata)
      return { text: output, exitCode: asNumber(asObject(metadata).exit_code) };
    // As a script gets it.
    if (typeof output === 'string' && (exitCode ?? job) !== undefined)
      return { text: output, exitCode: asNumber(exitCode), job: asNumber(job)?.toString() };
  }
  if (!HEADER_START.test(text)) return { text };
  // The header can repeat a command of many lines, which may hold anything.
  const from = text.startsWith('Command: ') ? Math.max(0, text.search(/\n(Chunk ID: |Wall time)/)) : 0;
  const end = /\nOutput:(\n|$)/.exec(text.slice(from));
  if (!end) return { text };
  const header = text.slice(from, from + end.index);
  const exitCode = /^(?:Process exited with code|Exit code:) (-?\d{1,10})$/m.exec(header)?.[1];
  return {
    text: text.slice(from + end.index + end[0].length),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    job: /^Process running with session ID (\S+)$/m.exec(header)?.[1],
    headline: header.split('\n', 1)[0],
  };
}
