import { hash } from 'node:crypto';
import type { Image } from '../../model/primitives.ts';
import type { ReadContext } from './reader.ts';

const SIGNATURES = {
  png: /^\x89PNG\r\n\x1a\n/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  webp: /^RIFF.{4}WEBP/s,
};

/** The name for `Image.media`. The type comes from the bytes: what a log calls an image could be a script. */
export function mediaName(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  const type = Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
  return type && `${hash('sha256', bytes)}.${type}`;
}

export const imageFromBase64 = (data: unknown, context: ReadContext): Image => ({
  media: typeof data === 'string' && data ? context.keepImage(Buffer.from(data, 'base64')) : undefined,
});
