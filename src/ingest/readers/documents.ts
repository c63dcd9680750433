// Logs that are one JSON document, not a record on each line.
import { decodeText } from '../../system/files.ts';
import { fullPath, readChunks } from './files.ts';
import { isObject, parseJson, type JsonObject } from './json.ts';
import { LIMITS, pastLimit } from './limits.ts';
import type { LogFile, ReadContext } from './reader.ts';

/** The start of a file, by which a document is recognised without parsing every JSON file in a folder. */
export function headOf(file: LogFile): string {
  const [head] = readChunks(file);
  return head ? decodeText(head.subarray(0, 4096)) : '';
}

/** Undefined, with a warning, unless the whole of it can be read. */
export function readDocument(file: LogFile, report: ReadContext['report']): JsonObject | undefined {
  const isTooLarge = file.size > LIMITS.document;
  const document = isTooLarge ? undefined : parseJson(decodeText(Buffer.concat([...readChunks(file)])));
  if (isObject(document)) return document;
  const message = isTooLarge
    ? `${pastLimit('The file', LIMITS.document)}, and was skipped.`
    : 'The file is cut short or is not valid JSON, and was skipped. Import an intact copy.';
  return void report({ severity: 'damage', file: fullPath(file), message });
}
