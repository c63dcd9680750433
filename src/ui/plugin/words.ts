import { PLUGIN } from '../../model/words/index.ts';
import { type Translate, translator } from '../../model/words/translate.ts';
import { pageLanguage } from '../frame/client/page.ts';

export const t: Translate<keyof typeof PLUGIN.en> = (key, values) =>
  translator(PLUGIN, pageLanguage())(key, values);
