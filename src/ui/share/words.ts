import { SHARE } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { language } from '../frame/client/page.ts';

export const t = translator(SHARE, language);
