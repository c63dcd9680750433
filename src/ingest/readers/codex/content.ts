// Text and images in messages and tool outputs.
import type { Image } from '../../../model/primitives.ts';
import { asObjects, asString, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';

export const textsOf = (content: unknown): string[] =>
  typeof content === 'string' ? [content] : asObjects(content).flatMap((block) => asString(block.text) ?? []);

/** Takes a data URL or bare base64. Any other address stays unopened. */
export function toImage(source: unknown, context: ReadContext): Image {
  const data = asString(source)?.replace(/^data:[^,]{0,100},/, '');
  return { media: data ? context.keepImage(Buffer.from(data, 'base64')) : undefined };
}

const isImage = ({ type }: JsonObject): boolean =>
  type === 'input_image' || type === 'image' || type === 'local_image';

export const imagesOf = (content: unknown, context: ReadContext): Image[] =>
  asObjects(content)
    .filter(isImage)
    .map((block) => toImage(block.image_url ?? block.data, context));

/** Opaque model state, which can turn up among a call's arguments too. */
export function withoutEncrypted(value: unknown): unknown {
  if (typeof value === 'string') return /^gAAAAA[\w=-]{60}[\w=-]*$/.test(value) ? undefined : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withoutEncrypted(item) ?? null);
  const entries = Object.entries(value).filter(([key]) => key !== 'encrypted_content');
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutEncrypted(item)]));
}
