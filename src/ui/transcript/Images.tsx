import type { JSX } from 'preact';
import { printable } from '../markdown/text.ts';
import type { Image } from '../../model/primitives.ts';
import { glyph } from './Glyph.tsx';
import { words } from './text.tsx';
import type { TranscriptView } from './view.ts';

function picture(view: TranscriptView, { media, name, width, height }: Image): JSX.Element {
  const url = media && view.mediaUrl?.(media);
  if (!url) {
    return (
      <span class="label">
        {glyph('image')} {view.t('imageMissing')}
        {name && <>: {words(name)}</>}
      </span>
    );
  }
  const image = (
    <img
      src={url}
      alt={printable(name ?? '') || view.t('image')}
      width={width}
      height={height}
      loading="lazy"
    />
  );
  return view.root === undefined ? image : <a href={url}>{image}</a>;
}

export function Images({
  view,
  images,
  block,
}: {
  view: TranscriptView;
  images: Image[];
  block?: number;
}): JSX.Element {
  return (
    <div class="images" data-block={block}>
      {images.map((image) => picture(view, image))}
    </div>
  );
}
