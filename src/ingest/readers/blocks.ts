// A message's content, which is a string or a list of blocks.
import type { Image } from '../../model/primitives.ts';
import { asArray, asObject, asString, nonEmpty, type JsonObject } from './json.ts';
import { imageFromBase64 } from './media.ts';
import type { ReadContext } from './reader.ts';

export const blocksOf = (content: unknown): JsonObject[] =>
  (typeof content === 'string' ? [content] : asArray(content)).map((block) =>
    typeof block === 'string' ? { type: 'text', text: block } : asObject(block),
  );

export const textsOf = (blocks: JsonObject[]): string[] =>
  blocks.flatMap((block) => asString(block.text) ?? []);

/** Anthropic's blocks have the bytes in `source`, and those of MCP have them in the block itself. */
export const imageOf = (block: JsonObject, context: ReadContext): Image =>
  imageFromBase64(asObject(block.source ?? block).data, context);

export const imagesOf = (blocks: JsonObject[], context: ReadContext): Image[] | undefined =>
  nonEmpty(blocks.filter(({ type }) => type === 'image').map((block) => imageOf(block, context)));
