import { INSIGHTS } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { CONFIRM_MS, copyText } from '../../frame/client/clipboard.ts';
import { language } from '../../frame/client/page.ts';

/** Copies a struggle's line for AGENTS.md or, where that is not allowed, selects it. */
export function offerAdvice(): void {
  const t = translator(INSIGHTS, language);
  document.addEventListener('click', async ({ target }) => {
    const button = (target as Element).closest('[data-action="copy-advice"]');
    const [line, label] = [button?.previousElementSibling, button?.firstChild];
    if (!line || !label) return;
    if (!(await copyText(line.textContent))) return getSelection()?.selectAllChildren(line);
    label.nodeValue = t('copied');
    setTimeout(() => (label.nodeValue = t('copyAdvice')), CONFIRM_MS);
  });
}
