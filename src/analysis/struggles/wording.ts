// A struggle in words, the same on the site, in a report and for an agent.
import { formats } from '../../model/words/format.ts';
import { LOCALES, STRUGGLES } from '../../model/words/index.ts';
import { type Language, translator } from '../../model/words/translate.ts';
import type { Remedy } from './snag.ts';
import type { Fix, Struggle } from './struggles.ts';

export interface StruggleWords {
  kind: string;
  facts: string[];
  /** Empty where nothing has worked twice. */
  fix: string;
  /** For AGENTS.md. */
  advice: string;
}

/** As Markdown's inline code, whatever backticks the text holds. */
function asCode(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** Words and code by turns, from a text that this module wrote. */
export const splitAtCode = (text: string): string[] =>
  text.split(/(`+) ?(.+?) ?\1(?!`)/).filter((_, index) => index % 3 !== 1);

export const describeRemedy = ([action, subject]: Remedy, language: Language): string =>
  translator(STRUGGLES, language)(`remedy.${action}`, { subject: asCode(subject) });

export const describeFix = ({ remedy, times, of }: Fix, language: Language): string =>
  translator(STRUGGLES, language)('worked', { action: describeRemedy(remedy, language), times, count: of });

export function describeStruggle(struggle: Struggle, language: Language): StruggleWords {
  const { kind, message, subject = '', sessions, agents, calls, ms, costUsd } = struggle;
  const [t, format] = [translator(STRUGGLES, language), formats(language)];
  const fix = struggle.fix ? describeFix(struggle.fix, language) : '';
  const values = {
    message: asCode(message),
    subject: new Intl.ListFormat(LOCALES[language], { type: 'disjunction' }).format(
      subject.split(', ').map(asCode),
    ),
    words: message,
    count: calls,
    fix,
  };
  const facts = [
    t(kind === 'correction' ? 'times' : 'calls', { count: calls }),
    t('sessions', { count: sessions.length }),
    agents.join(', '),
    ms !== undefined && ms >= 1000 && format.duration(ms),
    costUsd !== undefined && format.money(costUsd),
  ];
  return {
    kind: t(`kind.${kind}`),
    facts: facts.filter((fact) => fact !== false),
    fix,
    advice: t(fix ? 'advice.fix' : `advice.${kind === 'loop' ? 'error' : kind}`, values),
  };
}
