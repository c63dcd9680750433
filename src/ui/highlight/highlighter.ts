// Shiki, with a theme whose colours only stand for classes: the stylesheet has the real ones.
import { createHighlighterCore } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { GRAMMARS } from './grammars.ts';
import type { CodeLanguage } from './languages.ts';
import type { Highlight, TokenSpan } from './paint.ts';

const SCOPES = {
  '': 'keyword.operator, meta.template.expression, variable.other, variable.parameter',
  'tok-comment': 'comment, punctuation.definition.comment, markup.quote, meta.diff.range',
  'tok-keyword':
    'keyword, storage, keyword.operator.new, keyword.operator.expression, keyword.operator.logical.python, variable.language',
  'tok-string': 'string, markup.inline.raw, markup.inserted',
  'tok-constant': 'constant, support.constant, entity.other.attribute-name',
  'tok-name': 'entity.name.function, support.function, entity.name.command, entity.name.tag, markup.heading',
  'tok-type':
    'entity.name.type, entity.name.class, support.type, support.class, entity.other.inherited-class',
  'tok-removed': 'markup.deleted',
  'tok-word': 'string.unquoted.argument',
};
const CLASSES = Object.keys(SCOPES).map((name) => (name === 'tok-word' ? '' : name));

const THEME = {
  name: 'classes',
  fg: '#000000',
  bg: '#000000',
  settings: Object.values(SCOPES).map((scopes, index) => ({
    scope: scopes.split(', '),
    settings: { foreground: `#00000${index}` },
  })),
};

const MAX_CODE = 200_000;
const MAX_LINE = 1000;

export interface Highlighter {
  load(language: CodeLanguage): Promise<void>;
  highlight: Highlight;
}

export async function createHighlighter(): Promise<Highlighter> {
  const engine = createJavaScriptRegexEngine({ forgiving: true });
  const shiki = await createHighlighterCore({ themes: [THEME], langs: [], engine });
  const loaded = new Set<CodeLanguage>();
  return {
    async load(language) {
      if (!loaded.has(language)) await shiki.loadLanguage(GRAMMARS[language]);
      loaded.add(language);
    },
    highlight(code, lang) {
      if (!loaded.has(lang) || code.length > MAX_CODE) return undefined;
      const options = { lang, theme: THEME.name, tokenizeMaxLineLength: MAX_LINE, tokenizeTimeLimit: 0 };
      return shiki
        .codeToTokensBase(code, options)
        .flat()
        .flatMap(({ offset, content, color }): TokenSpan[] => {
          const className = CLASSES[Number(color?.slice(1))];
          return className ? [[offset, offset + content.length, className]] : [];
        });
    },
  };
}

/** Renders with code highlighted ahead. A first pass finds out which grammars to load. */
export async function withHighlighting(render: (highlight: Highlight) => string): Promise<string> {
  const languages = new Set<CodeLanguage>();
  const plain = render((_, language) => void languages.add(language));
  if (languages.size === 0) return plain;
  const { load, highlight } = await createHighlighter();
  for (const language of languages) await load(language);
  return render(highlight);
}
