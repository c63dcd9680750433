import { ARCHIVE } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { registerRowKeys } from '../../ui/frame/client/lists.ts';
import { language } from '../../ui/frame/client/page.ts';

registerRowKeys(translator(ARCHIVE, language)('nextRow'));
