// A message's content, which is a string or a list of blocks.
import type { Image } from '../../../model/primitives.ts';
import { asArray, asObject, asString, nonEmpty, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';

export const blocksOf = (content: unknown): JsonObject[] =>
  (typeof content === 'string' ? [content] : asArray(content)).map((block) =>
    typeof block === 'string' ? { type: 'text', text: block } : asObject(block),
  );

export const textsOf = (blocks: JsonObject[]): string[] =>
  blocks.flatMap((block) => asString(block.text) ?? []);

export function imageOf({ source }: JsonObject, context: ReadContext): Image {
  const data = asString(asObject(source).data);
  return { media: data ? context.keepImage(Buffer.from(data, 'base64')) : undefined };
}

export const imagesOf = (blocks: JsonObject[], context: ReadContext): Image[] | undefined =>
  nonEmpty(blocks.filter(({ type }) => type === 'image').map((block) => imageOf(block, context)));

export const documentsOf = (blocks: JsonObject[]): string[] | undefined =>
  nonEmpty(
    blocks.filter(({ type }) => type === 'document').map(({ title }) => asString(title) ?? 'document'),
  );

export const isMessage = ({ type }: JsonObject): boolean => type === 'user' || type === 'assistant';
