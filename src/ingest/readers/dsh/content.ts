// The parts of a message: text, images and token counts.
import type { Image, Usage } from '../../../model/primitives.ts';
import { readBytes, sideFile } from '../files.ts';
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asString,
  isObject,
  nonEmpty,
  type JsonObject,
} from '../json.ts';
import type { LogFile, ReadContext } from '../reader.ts';

export const textsOf = (content: unknown): string[] =>
  typeof content === 'string'
    ? [content]
    : asObjects(content).flatMap((block) => (block.type === 'text' ? (asString(block.text) ?? []) : []));

export const textOf = (content: unknown): string => textsOf(content).join('\n');

export function usageFrom(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  return {
    input: asCount(usage.inputTokens) ?? 0,
    output: asCount(usage.outputTokens) ?? 0,
    cacheRead: asCount(usage.cacheReadTokens) ?? 0,
    cacheWrite: asCount(usage.cacheWriteTokens) ?? 0,
  };
}

export const failureText = (failure: unknown): string | undefined =>
  asString(asObject(failure).message) ?? asString(asObject(failure).code) ?? asString(failure);

export type ImageReader = (content: unknown) => Image[] | undefined;

/** Finds the images of a message in the log's home or export. */
export function imageReader(log: LogFile, context: ReadContext): ImageReader {
  const kept = new Map<string, string | undefined>();
  const keep = (hex: string): string | undefined => {
    if (!kept.has(hex)) {
      const bytes = readBytes(attachmentFile(log, hex));
      kept.set(hex, bytes && context.keepImage(bytes));
    }
    return kept.get(hex);
  };
  const toImage = ({ attachmentId, name, width, height }: JsonObject): Image => {
    const hex = /^sha256:([\da-f]{64})$/.exec(asString(attachmentId) ?? '')?.[1];
    return {
      media: hex && keep(hex),
      name: asString(name),
      width: asNumber(width),
      height: asNumber(height),
    };
  };
  return (content) =>
    nonEmpty(
      asObjects(content).flatMap((block) =>
        block.type === 'image' ? toImage(asObject(block.attachment)) : [],
      ),
    );
}

function attachmentFile(log: LogFile, hex: string): LogFile | undefined {
  const inHome = sideFile(log, '../../../attachments/v1/objects', `${hex.slice(0, 2)}/${hex}`);
  if (inHome) return inHome;
  for (const folder of ['media', '../../media']) {
    // Unpacking an export on Windows turns the colon into an underscore.
    for (const stem of [`sha256:${hex}`, `sha256_${hex}`]) {
      for (const extension of ['png', 'jpg', 'webp', 'gif']) {
        const file = sideFile(log, folder, `${stem}.${extension}`);
        if (file) return file;
      }
    }
  }
  return undefined;
}
