// A message's content, which is text, one part or a list of parts.
import type { Image } from '../../../model/primitives.ts';
import { blocksOf, textsOf } from '../blocks.ts';
import { asObject, asString, isObject, nonEmpty, type JsonObject } from '../json.ts';
import { imageFromBase64 } from '../media.ts';
import type { ReadContext } from '../reader.ts';

export const partsOf = (content: unknown): JsonObject[] =>
  isObject(content) ? [content] : blocksOf(content);

export const textOf = (content: unknown): string =>
  textsOf(partsOf(content).filter(({ thought }) => !thought)).join('');

export const imagesOf = (parts: JsonObject[], context: ReadContext): Image[] | undefined =>
  nonEmpty(
    parts.flatMap(({ inlineData }) => {
      const { mimeType, data } = asObject(inlineData);
      return asString(mimeType)?.startsWith('image/') ? [imageFromBase64(data, context)] : [];
    }),
  );
