import { formats } from '../../model/words/format.ts';
import { REPLAY } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { language } from '../frame/client/page.ts';

export const t = translator(REPLAY, language);

export const later = (pause: number): string => t('later', { duration: formats(language).duration(pause) });

/** Such as 4:07 or 1:04:07. */
export function clockTime(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (value: number): string => String(value % 60).padStart(2, '0');
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}
