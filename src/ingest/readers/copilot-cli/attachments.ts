// Files that come with a prompt or a result. Recent versions log their bytes once, and refer to them by id.
import type { Image } from '../../../model/primitives.ts';
import { asObjects, asString, nonEmpty, type JsonObject } from '../json.ts';
import { imageFromBase64 } from '../media.ts';
import type { ReadContext } from '../reader.ts';

const isImage = ({ mimeType }: JsonObject): boolean => asString(mimeType)?.startsWith('image/') ?? false;

export class Attachments {
  #assets = new Map<unknown, unknown>();
  #context: ReadContext;

  constructor(context: ReadContext) {
    this.#context = context;
  }

  addAsset({ assetId, data }: JsonObject): void {
    this.#assets.set(assetId, data);
  }

  images(attachments: unknown): Image[] | undefined {
    return nonEmpty(
      asObjects(attachments)
        .filter(isImage)
        .map(({ data, assetId, displayName }) => ({
          ...imageFromBase64(data ?? this.#assets.get(assetId), this.#context),
          name: asString(displayName),
        })),
    );
  }

  /** The names of all but the images. */
  files(attachments: unknown): string[] | undefined {
    const others = asObjects(attachments).filter((attachment) => !isImage(attachment));
    return nonEmpty(others.flatMap((file) => asString(file.displayName ?? file.path ?? file.url) ?? []));
  }
}
